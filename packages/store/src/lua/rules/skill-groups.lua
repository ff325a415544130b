-- A claim, a list and a sweep each look at every group in `routes` that concerns them, so there is a limit on how many
-- groups new orders and corrections may make. A critical, and a report that raises an order, are never refused for it.

-- The groups that this script has met, how many of them it has added, and the counts of those that were there before, once
-- they have been read.
local newGroups = { prefixes = {}, count = 0 }

local function hasRoomForGroup()
  -- Every group has at least one field in `tallies`, so on most queues this one command settles it.
  newGroups.tallies = newGroups.tallies or redis.call('HLEN', keys.tallies)
  if newGroups.tallies + newGroups.count < MOST_SKILL_GROUPS then
    return true
  end
  newGroups.before = newGroups.before or require('rules/search').countSkillGroups()
  return newGroups.before + newGroups.count < MOST_SKILL_GROUPS
end

local function hasRoomForSkills(band, sites, skillKeys)
  local prefix = routeBase('waiting', sites == '' and ANY_SITE or ALL_SITES) .. BAND_LETTER[band] .. skillKeys .. FIELD
  if not newGroups.prefixes[prefix] and countWithPrefix(keys.routes, prefix) == 0 then
    if not hasRoomForGroup() then
      return false
    end
    newGroups.count = newGroups.count + 1
  end
  newGroups.prefixes[prefix] = true
  return true
end

-- Whether a new order can have its report's skills. If not, a routine one is refused, but a critical must get in.
local function admitSkills(report)
  local hasRoom = hasRoomForSkills(report.band, report.sites or '', report.skillKeys)
  if not hasRoom and report.band ~= 'critical' then
    refuse('tooManySkillGroups')
  end
  return hasRoom
end

-- Returns a report's details without its skills, and the skills as text for a person to read.
local function setSkillsAside(report, details)
  local fields = splitDetails(details)
  local skills = table.concat(cjson.decode(fields.skills), ', ')
  report.skillKeys, fields.skills = nil, nil
  return joinDetails(fields), { skills = skills }
end
