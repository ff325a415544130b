-- Finds in `routes` the waiting orders that have reached a milestone, which is an age at which an order rises or passes its
-- default deadline; see ../layout/timers.lua.

-- A heap of a band's groups that have an order at least `age` old. Each starts at its first order that reached that age
-- after `passed`, which is how far sweeps have got. Orders at the front of the escalated lane have no milestones, and are
-- skipped.
local function groupsAfter(allGroups, band, age, passed)
  local groups, since = {}, passed == '' and -1 or string.sub(passed, 1, 13) - age
  local place = since < 0 and stamp(0) or stamp(since) .. string.sub(passed, 14) .. LAST
  for _, group in ipairs(allGroups) do
    group.oldest = group.oldest or group.agesFrom or 0
    if group.band == band and queue.now - group.oldest >= age then
      groups[#groups + 1] = group
      skipTo(group, place)
    end
  end
  return heapOf(groups)
end

-- The next ids in such groups that have reached `age`, oldest first, and how far they go; nil when there are none.
local function nextOfAge(groups, age, count)
  local ids, reached = {}, nil
  while #ids < count do
    local group = bestGroup(groups)
    if not group or queue.now - group.agesFrom < age then
      break
    end
    ids[#ids + 1], group.spent = group.id, true
    reached = stamp(group.agesFrom + age) .. string.sub(group.place, 14)
  end
  return ids, reached
end

-- The `age` and `passed` with which `groupsAfter` finds the orders that have reached a milestone since the last sweep.
local function unsweptAt(milestone, earliest, passed)
  return earliest[milestone] or queue.policy[milestone], not earliest[milestone] and passed[milestone] or ''
end
