#!lua flags=no-writes
-- In:  { scopes }, as in `routes`.
-- Out: for each scope that it had time for, { oldest, risen }: when its oldest waiting order in each band began to age,
--      and how many of its waiting orders have risen out of the `major` lane and out of the `minor` lane.

-- Orders at the front of the escalated lane sort before every time in their group, so this range counts them too.
local function countRisen(group, lane)
  local age = ageAbove(group.band, lane)
  if not age or age == -math.huge or group.rank >= lane then
    return 0
  end
  return redis.call('ZLEXCOUNT', keys.routes, '[' .. group.prefix, '(' .. group.prefix .. stamp(math.max(0, queue.now - age + 1)))
end

-- When a group's oldest order began to age, or an earlier time, of an order at the front in the same band and scope.
local function oldestIn(group)
  if not group.front then
    return group.agesFrom
  end
  skipTo(group, stamp(0))
  return math.min(group.entry and group.agesFrom or NEVER, oldestAtFront(group.scope, group.band) or NEVER)
end

return answer(function(input)
  local byScope = {}
  for index, scope in ipairs(input.scopes) do
    local oldest, risen = {}, { major = 0, minor = 0 }
    for _, group in ipairs(findGroups({}, 'waiting', scope, ALL_BANDS)) do
      risen.major, risen.minor = risen.major + countRisen(group, '2'), risen.minor + countRisen(group, '3')
      oldest[group.band] = math.min(oldest[group.band] or NEVER, oldestIn(group))
    end
    byScope[index] = { oldest = oldest, risen = risen }
    if hasSearchedEnough() then
      break
    end
  end
  return byScope
end)
