#!lua
-- Records where a vehicle is, and re-routes its open orders. Work that someone has already taken stays with them.
--
-- In:  { vehicle, vehicleKey, where (away, at or unknown), by }, any reason, and for `at` the site and siteKey.
-- Out: true.

-- A site can always say that a vehicle has arrived, so no wrong record keeps a truck from the shop that has it. It can say
-- that one has gone if it had the vehicle, or if no site did and all the work is its own.
local function requireMayMove(input, orders)
  local siteKey = input.siteKey or decodeWhereabouts(whereaboutsOf(input.vehicleKey))
  local isOwn = not siteKey or isOwnSite(siteKey)
  for _, order in ipairs(orders) do
    if isWithAnotherSite(order) or order.state == 'assigned' and not maySee(order) then
      refuse('vehicleInOtherHands', { vehicle = input.vehicle })
    end
    isOwn = isOwn and (siteKey or isForCaller(order))
  end
  if not isOwn then
    refuse('vehicleAtOtherSite', { vehicle = input.vehicle })
  end
end

return write(function(input)
  if countOpenOrdersOf(input.vehicleKey) > MOST_MOVED_ORDERS then
    refuse('tooManyOrdersToMove', { vehicle = input.vehicle })
  end
  local orders = ordersIn(openOrdersOf(input.vehicleKey, '-1'))
  if caller.sites then
    requireMayMove(input, orders)
  end
  local whereabouts = input.where == 'away' and AWAY or input.where == 'at' and encodeWhereabouts(input.siteKey, input.site) or ''
  if whereabouts == '' then
    redis.call('HDEL', keys.whereabouts, input.vehicleKey)
  else
    redis.call('HSET', keys.whereabouts, input.vehicleKey, whereabouts)
    redis.call('HSET', keys.meta, 'tracksVehicles', '1')
  end
  for _, order in ipairs(orders) do
    change(order)
    order.whereabouts = whereabouts
  end
  flush()
  if input.where ~= 'unknown' then
    endOtherVisits(input.vehicleKey, input.siteKey)
  end
  emitNotice('vehicle-changed', input.by,
    { vehicle = input.vehicle, change = input.where, site = input.site, reason = input.reason })
  return true
end)
