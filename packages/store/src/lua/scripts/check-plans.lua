#!lua flags=no-writes
-- In:  { plans }, as for sync.lua, each for an order that there is.
-- Out: for each plan "done" or a refusal.

return answer(function(input)
  local results = {}
  for index, plan in ipairs(input.plans) do
    results[index] = attempt(function() return checkPlan(requireOrder(plan.id), plan) end) or 'done'
  end
  return results
end)
