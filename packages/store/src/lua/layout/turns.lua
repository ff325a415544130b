-- Whether a site could use a turn with a vehicle that another has had for too long; see places.lua.

-- How often a visit that has lasted too long is looked at again, since the answer changes with the roster.
local TURN_RECHECK = 60000

-- `bySite` has the roster by the keys of its sites. A script that changes the roster clears it.
local turnCrews = {}

local function crewAt(siteKey)
  if not turnCrews.bySite then
    turnCrews.bySite = {}
    for _, json in ipairs(redis.call('HVALS', keys.roster)) do
      local mechanic = cjson.decode(json)
      turnCrews.bySite[mechanic.siteKey] = turnCrews.bySite[mechanic.siteKey] or {}
      table.insert(turnCrews.bySite[mechanic.siteKey], mechanic)
    end
  end
  return turnCrews.bySite[siteKey]
end

local function couldDo(mechanic, band, skillKeys)
  local skills = setOf(mechanic.skillKeys)
  for skill in pairs(setOf(skillKeys)) do
    if not skills[skill] then
      return false
    end
  end
  return (mechanic.bands or '') == '' or setOf(mechanic.bands)[band]
end

-- Whether someone at one of some sites could do the work, on duty or not. A site with no roster may be served by a program.
local function couldUseTurn(siteKeys, band, skillKeys)
  for siteKey in pairs(setOf(siteKeys)) do
    if not crewAt(siteKey) then
      return true
    end
    for _, mechanic in ipairs(crewAt(siteKey)) do
      if couldDo(mechanic, band, skillKeys) then
        return true
      end
    end
  end
  return false
end
