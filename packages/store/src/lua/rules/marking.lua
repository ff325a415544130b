-- Keeps a vehicle's open orders marked with its place, so that a claim need not look at places at all. A vehicle may have any
-- number of orders, so they are marked within the script's budget, and `wake` goes on with the rest.

-- Marks the orders of a saved place that has changed. Returns those that it marked.
local function markOrders(vehicleKey)
  local place, marked, chunk = placeOf(vehicleKey), {}, 10
  while place.markFrom and not overBudget() do
    local entries = redis.call('ZRANGEBYLEX', keys.vehicles, place.markFrom, '(' .. vehicleKey .. FIELD .. LAST, 'LIMIT', '0', chunk)
    local where = place.markedFor
    for _, order in ipairs((ordersIn(entries, idInVehicleEntry))) do
      if order.extras.mark ~= markOf(order, where) or order.whereabouts ~= (where and where.whereabouts or '') then
        change(order)
        -- `flush` works out the mark of any order that has one.
        order.extras.mark, marked[#marked + 1] = order.extras.mark or UNAFFECTED, order
      end
    end
    place.markFrom = entries[chunk] and '(' .. entries[chunk]
    batch.cost = batch.cost + 1 + #entries
    flush()
    savePlace(vehicleKey, place)
  end
  return marked
end

-- Follows the places that time has changed. False when the budget ran out first.
local function wakePlaces()
  while queue.tracksPlaces do
    local vehicleKey = redis.call('ZRANGEBYSCORE', keys.visitTimers, '-inf', queue.nowText, 'LIMIT', '0', '1')[1]
    if not vehicleKey then
      break
    elseif overBudget() then
      return false
    end
    batch.cost = batch.cost + 1
    savePlace(vehicleKey, placeOf(vehicleKey))
    markOrders(vehicleKey)
  end
  return true
end
