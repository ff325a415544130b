-- A claim, a list and a sweep each look at every group in `routes` that concerns them, so there is a limit on how many
-- groups new orders and corrections may make. A report that raises an order is never refused for it.

-- The groups that this script has let in, and what it has found out of those before them.
local newGroups = { prefixes = {}, count = 0 }

local function hasRoomForGroup()
  -- Every group has a tally, so on most queues this one command settles it.
  newGroups.tallies = newGroups.tallies or redis.call('HLEN', keys.tallies)
  if newGroups.tallies + newGroups.count < MOST_SKILL_GROUPS then
    return true
  end
  newGroups.before = newGroups.before or require('rules/search').countSkillGroups()
  return newGroups.before + newGroups.count < MOST_SKILL_GROUPS
end

local function requireRoomForSkills(band, sites, skillKeys)
  local prefix = routeBase('waiting', sites == '' and ANY_SITE or ALL_SITES) .. BAND_LETTER[band] .. skillKeys .. FIELD
  if newGroups.prefixes[prefix] then
    return
  elseif countWithPrefix(keys.routes, prefix) == 0 then
    if not hasRoomForGroup() then
      refuse('tooManySkillGroups')
    end
    newGroups.count = newGroups.count + 1
  end
  newGroups.prefixes[prefix] = true
end
