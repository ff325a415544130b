-- Keeps a vehicle's open orders marked with its visit, so that a claim need not look at visits at all. A vehicle may have any
-- number of orders, so they are marked within the script's budget, and `wake` goes on with the rest.

-- Marks the orders of a saved visit that has changed. Returns those that it marked.
local function markOrders(vehicleKey)
  local visit, marked, chunk = visitOf(vehicleKey), {}, 50
  while visit.markFrom and not overBudget() do
    local entries = redis.call('ZRANGEBYLEX', keys.vehicles, visit.markFrom, '(' .. vehicleKey .. FIELD .. LAST, 'LIMIT', '0', chunk)
    for _, order in ipairs((ordersIn(entries, idInVehicleEntry))) do
      if order.extras.visitMark ~= visit.mark then
        change(order)
        order.extras.visitMark, marked[#marked + 1] = visit.mark, order
      end
    end
    visit.markFrom = entries[chunk] and '(' .. entries[chunk]
    batch.cost = batch.cost + 1 + #entries
    flush()
    saveVisit(vehicleKey, visit)
  end
  return marked
end

-- Follows the visits that have ended or moved, and any that a reset clock has left ending too late. False when the budget ran out first.
local function wakeVisits()
  while queue.tracksVisits do
    local vehicleKey = redis.call('ZRANGEBYSCORE', keys.visitTimers, '-inf', queue.nowText, 'LIMIT', '0', '1')[1]
      or redis.call('ZRANGEBYSCORE', keys.visitTimers, '(' .. stamp(queue.now + VISIT_LINGERS), '+inf', 'LIMIT', '0', '1')[1]
    if not vehicleKey then
      break
    elseif overBudget() then
      return false
    end
    saveVisit(vehicleKey, visitOf(vehicleKey))
    markOrders(vehicleKey)
  end
  return true
end

-- The stay that keeps a routine order from a site, if its vehicle is in the shop at another.
local function stayElsewhere(order, siteKey)
  local stay = siteKey and queue.tracksVisits and order.band ~= 'critical' and currentStay(visitOf(vehicleKeyOf(order)))
  return stay and stay.siteKey ~= siteKey and stay or nil
end

-- A vehicle is recorded as being at a site, or with none as away. That ends a visit anywhere else.
local function endOtherVisits(vehicleKey, siteKey)
  local visit = visitOf(vehicleKey)
  for _, stay in ipairs(visit.stays) do
    stay.gone = stay.siteKey ~= siteKey or nil
  end
  if #visit.stays > 0 then
    saveVisit(vehicleKey, visit)
  end
end
