#!lua flags=no-writes
-- In:  { plans, groups }. The plans are as for sync.lua, and each either makes an order or is for one that there is. A dry
--      run writes no group of skills, so each of its calls is given the `groups` that the one before answered with.
-- Out: { results, groups }. A result is as from sync.lua, but is never "stale".

local function check(plan)
  if plan.adds then
    return admitSkills(plan.adds) and 'done' or 'without-skills'
  end
  checkPlan(requireOrder(plan.id), plan)
  return 'done'
end

return answer(function(input)
  local results = {}
  newGroups.prefixes, newGroups.count = input.groups.prefixes, input.groups.count
  for index, plan in ipairs(input.plans) do
    results[index] = attempt(check, plan)
  end
  return { results = results, groups = { prefixes = newGroups.prefixes, count = newGroups.count } }
end)
