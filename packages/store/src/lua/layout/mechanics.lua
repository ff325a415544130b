-- Each mechanic is JSON in the `roster` hash, under its key:
--   name, key, site, siteKey, skills, skillKeys, bands   (lists are joined by ITEM; no bands means all of them)
--   capacity, and the fields that duty.lua describes
-- `jobs` lists their orders, ordered by bytes:  <mechanicKey> FIELD <id>

local function findMechanic(key)
  local json = redis.call('HGET', keys.roster, key)
  return json and cjson.decode(json)
end

-- A mechanic whom the caller names. A name that is not on the roster belongs to no site.
local function findOwnMechanic(named)
  local mechanic = findMechanic(named.key)
  if (caller.mechanicKey or named.key) ~= named.key then
    refuse('actsForAnother', { caller = caller.name, mechanic = named.name })
  elseif mechanic and not isOwnSite(mechanic.siteKey) then
    refuse('onOtherRoster', { mechanic = named.name })
  end
  return mechanic
end

local function requireMechanic(named)
  return findOwnMechanic(named) or refuse('noSuchMechanic', { mechanic = named.name })
end

-- A large roster is slow to decode, so a script does that once.
local rosterRead = {}

-- The whole roster, or that of a set of sites, as the script first found it.
local function readRoster(siteKeys)
  if not rosterRead.all then
    rosterRead.all = redis.call('HVALS', keys.roster)
    for index, json in ipairs(rosterRead.all) do
      rosterRead.all[index] = cjson.decode(json)
    end
  end
  local roster = {}
  for _, mechanic in ipairs(rosterRead.all) do
    roster[#roster + 1] = (not siteKeys or siteKeys[mechanic.siteKey]) and mechanic or nil
  end
  return roster
end

-- False for a person whom a call only names or describes, and who is not on the roster.
local function isRostered(mechanic)
  return mechanic.workedMs ~= nil
end

local function saveMechanic(mechanic)
  redis.call('HSET', keys.roster, mechanic.key, cjson.encode(mechanic))
end

local function jobEntry(order)
  return order.extras.mechanicKey .. FIELD .. order.id
end

local function idInJobEntry(entry)
  return string.match(entry, '^[^\31]*\31(.*)')
end

local function jobIdsOf(mechanicKey)
  return suffixesOf(keys.jobs, mechanicKey .. FIELD, '-1')
end

local function countJobsOf(mechanicKey)
  return countWithPrefix(keys.jobs, mechanicKey .. FIELD)
end
