-- When a sweep must next look at an open order. Few orders need an entry in `timers` for that:
--   * a waiting order rises, and passes its default deadline, at fixed ages, and `routes` already lists it by age;
--   * an order whose lease or deferral ends first is looked at then.

-- The fixed ages, or marks: the policy's field for each, and its band.
local MARKS = {
  criticalSlaMs = 'critical', majorEscalatesAfterMs = 'major', majorSlaMs = 'major',
  minorRisesAfterMs = 'minor', minorEscalatesAfterMs = 'minor', minorSlaMs = 'minor',
}

-- For each mark, how far sweeps have got: a time, then the rest of an order's place if they stopped within that time.
local function readMarksPassed()
  return cjson.decode(redis.call('HGET', keys.meta, 'marksPassed') or '{}')
end

-- Its next rise or its deadline, or math.huge; and whether all that lies ahead of it comes at marks.
local function nextChangeOf(order)
  local reportedAt = order.reportedAt + 0
  local rise = reportedAt + (ageAbove(order.band, order.lane) or math.huge)
  if order.breached ~= '' then
    return rise, true
  end
  local deadline = order.deadline + 0
  return deadline < rise and deadline or rise, deadline == reportedAt + queue.policy[SLA_FIELD[order.band]]
end

-- Its score in `timers`, or empty if it needs none.
local function timerOf(order)
  local time, atMarks = nextChangeOf(order)
  if time == math.huge or time > queue.now
    and (atMarks and order.state == 'waiting' or order.time ~= '' and order.time + 0 <= time) then
    return ''
  end
  return stamp(time)
end

-- The groups of a band that hold orders of `age`, each set at its first order that had not reached it by `passed`.
local function groupsAfter(allGroups, band, age, passed)
  local groups, reportedAt = {}, passed == '' and -1 or string.sub(passed, 1, 13) - age
  local place = reportedAt < 0 and '' or stamp(reportedAt) .. string.sub(passed, 14) .. LAST
  for _, group in ipairs(allGroups) do
    group.oldest = group.oldest or string.sub(group.rank, 2, 14)
    if group.band == band and queue.now - group.oldest >= age then
      groups[#groups + 1] = group
      readOn(group, '[' .. group.prefix .. place)
    end
  end
  return groups
end

-- The next ids in such groups that have reached `age`, oldest first, and how far they go; nil when there are none.
local function nextOfAge(groups, age, count)
  local ids, rank = {}, nil
  while #ids < count do
    local group = bestGroup(groups)
    if not group or queue.now - string.sub(group.rank, 2, 14) < age then
      break
    end
    ids[#ids + 1], rank, group.spent = group.id, group.rank, true
  end
  return ids, rank and stamp(string.sub(rank, 2, 14) + age) .. string.sub(rank, 15)
end

-- Until a sweep has followed a new policy, orders may be relying on the marks of an old one. This is the least age that
-- each mark has had meanwhile, and is empty at other times.
local function readEarliestMarks()
  return cjson.decode(redis.call('HGET', keys.meta, 'earliestMarks') or '{}')
end

-- Where to look for waiting orders that have reached a mark unswept: the age, and how far sweeps have got at that age.
local function unsweptAt(mark, earliest, passed)
  return earliest[mark] or queue.policy[mark], not earliest[mark] and passed[mark] or ''
end
