-- Copies where a vehicle is onto its open orders, as their marks (see ../layout/marks.lua), so that a claim need not look
-- the vehicle up. A vehicle may have any number of orders, so a script marks as many as its budget allows, and `wake` does
-- the rest.

local function announceLapse(vehicleKey, place)
  place.hasLapsed = nil
  emitNotice('vehicle-changed', CLOCK, {
    vehicle = place.vehicle or vehicleKey, change = 'unknown',
    reason = 'nothing was done to it for a week where it was recorded, while another site waited',
  })
end

-- Call it after `savePlace`. Returns the orders that it changed.
local function markOrders(vehicleKey)
  local place, marked, chunk = placeOf(vehicleKey), {}, 10
  while place.markFrom and not overBudget() do
    local entries = redis.call('ZRANGEBYLEX', keys.vehicles, place.markFrom, '(' .. vehicleKey .. FIELD .. LAST, 'LIMIT', '0', chunk)
    local where = place.markedFor
    if place.hasLapsed then
      announceLapse(vehicleKey, place)
    end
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

-- Marks the orders of vehicles whose visit or absence has ended, and any left from earlier. False when the budget ran out
-- first.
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
