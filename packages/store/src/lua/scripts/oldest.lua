#!lua flags=no-writes
-- In:  { scopes }, as in `routes`.
-- Out: for each scope, the report time of its oldest waiting order in each band.

return answer(function(input)
  local byScope = {}
  for index, scope in ipairs(input.scopes) do
    local oldest = {}
    for _, group in ipairs(findGroups({}, 'waiting', scope, ALL_BANDS)) do
      oldest[group.band] = math.min(oldest[group.band] or NEVER, tonumber(string.sub(group.rank, 2, 14)))
    end
    byScope[index] = oldest
  end
  return byScope
end)
