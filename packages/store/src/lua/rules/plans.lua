-- What can refuse a sync's plan, which a dry run asks too. A plan is a `SyncPlan`; see ../../writes/sync.ts.

local function checkPlan(order, plan)
  if plan.corrects then
    requireNotElsewhere(requireOrder(order.id))
  end
  if plan.update then
    checkUpdate(order, plan.update, {})
  end
end
