#!lua flags=allow-oom
-- Keeps the journal going for a backup; see ../lua/layout/journal.lua. It works on a queue in any format.
--
-- In:  { verb (begin, renew, finish or trim), id }.
-- Out: `Moment` in back-up.ts for `begin` and `renew`; for `trim`, whether more may be left.

local verbs = {}

local function lastIdIn(stream)
  local entry = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', '1')[1]
  return entry and entry[1] or '0-0'
end

local function saveBackups(backups)
  redis.call('HSET', keys.meta, 'backups', cjson.encode(backups))
end

function verbs.begin(id)
  -- A queue that a restore is about to replace has its format in `formatBefore`.
  local format, formatBefore, latestTime = unpack(redis.call('HMGET', keys.meta, 'format', 'formatBefore', 'latestTime'))
  if not format then
    refuse('nothingToBackUp')
  end
  local backups = readBackups()
  backups[id] = serverSeconds() + BACKUP_LEASE_SECONDS
  saveBackups(backups)
  return {
    format = formatBefore or format, latestTime = latestTime, orders = redis.call('HLEN', keys.orders),
    lastEventId = lastIdIn(keys.events), journalId = lastIdIn(keys.journal),
  }
end

function verbs.renew(id)
  if not readBackups()[id] then
    refuse('backupCutOff')
  end
  return verbs.begin(id)
end

function verbs.finish(id)
  local backups = readBackups()
  backups[id] = nil
  if keepsJournal(backups) then
    saveBackups(backups)
  end
  return true
end

verbs.trim = trimJournal

return answer(function(input)
  return verbs[input.verb](input.id)
end)
