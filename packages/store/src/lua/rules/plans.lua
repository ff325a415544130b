-- The checks that a sync's changes to one order must pass, in a dry run too. `plan` is a `SyncPlan`; see
-- ../../writes/sync-plan.ts.

local function checkPlan(order, plan)
  if plan.corrects then
    requireNotElsewhere(requireOrder(order.id))
  end
  if plan.update then
    checkUpdate(order, plan.update, {})
  end
end
