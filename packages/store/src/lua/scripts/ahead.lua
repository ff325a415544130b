#!lua flags=no-writes
-- In:  { rank, asOf, siteKeys }.
-- Out: { all, bySite }: how many waiting orders rank before it, in the queue and among those that each site may take.

local function countAhead(siteKeys, input)
  local ahead = 0
  for _, group in ipairs(groupsAt('waiting', siteKeys, ALL_BANDS)) do
    group.asOf = input.asOf
    ahead = ahead + redis.call('ZLEXCOUNT', keys.routes, '[' .. group.prefix, '(' .. divideAt(group, input.rank))
  end
  return ahead
end

return answer(function(input)
  local bySite = {}
  for index, siteKey in ipairs(input.siteKeys) do
    bySite[index] = countAhead({ siteKey }, input)
  end
  return { all = countAhead(nil, input), bySite = bySite }
end)
