-- While a backup is under way, `write` copies each command that changes a key into the `journal` stream, as the words
-- <command> <key> <arguments>. See ../../backup/back-up.ts for why. So nothing may change a key but a script
-- that runs inside `write`.
--
-- `backups` in `meta` is JSON: for each backup, the server's time at which it is taken to have died. The field goes only when
-- none is alive, so a backup that still finds itself there knows that the journal has no gap.

-- Each sets or deletes outright, so playing it over a copy that already has it does no harm.
local JOURNALED = { HSET = true, HDEL = true, ZADD = true, ZREM = true, XDEL = true }

local BACKUP_LEASE_SECONDS = 60

local function readBackups()
  return cjson.decode(redis.call('HGET', keys.meta, 'backups') or '{}')
end

local function serverSeconds()
  return tonumber(redis.call('TIME')[1])
end

-- Whether one of them is alive. If not, this ends the journal.
local function keepsJournal(backups)
  local now = serverSeconds()
  for _, diesAt in pairs(backups) do
    -- After the clock has stepped far back, a dead backup would seem alive for as long as the step.
    if diesAt > now and diesAt < now + 2 * BACKUP_LEASE_SECONDS then
      return true
    end
  end
  redis.call('HDEL', keys.meta, 'backups')
  return false
end

-- What a script must use in place of `redis`.
local function withJournal(direct)
  if not keepsJournal(readBackups()) then
    return direct
  end
  -- A stream takes pairs, so an odd number of words is led by an empty one.
  local function note(...)
    if select('#', ...) % 2 == 1 then
      return note('', ...)
    end
    direct.call('XADD', keys.journal, '*', ...)
  end
  local function callAndNote(command, ...)
    local reply, key = direct.call(command, ...), ...
    if JOURNALED[command] and key ~= keys.requests then
      note(command, ...)
    elseif command == 'HSETNX' and reply == 1 then
      note('HSET', ...)
    elseif command == 'XADD' then
      note(command, key, reply, select(3, ...))
    end
    return reply
  end
  return setmetatable({ call = callAndNote }, { __index = direct })
end

-- Deletes some of a journal that no backup needs. Returns whether there was any.
local function trimJournal()
  if redis.call('HGET', keys.meta, 'backups') then
    return false
  end
  local ids, bytes = {}, 0
  while bytes < 200000 do
    local entry = redis.call('XRANGE', keys.journal, ids[1] and '(' .. ids[#ids] or '-', '+', 'COUNT', '1')[1]
    if not entry then
      break
    end
    ids[#ids + 1], bytes = entry[1], bytes + #table.concat(entry[2]) + 50 * #entry[2]
  end
  callWith('XDEL', keys.journal, ids)
  return #ids > 0
end
