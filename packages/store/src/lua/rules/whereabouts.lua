-- A person says where a vehicle is. A move is { vehicle, vehicleKey, where (away, at or unknown), by } and any reason; for `at`
-- the site and siteKey, for `away` any `awayUntil`, and for `unknown` any `hasLeft`.

-- A site can always say that a vehicle has arrived, so no wrong record keeps a truck from the shop that has it. It can say
-- that one has gone if it had the vehicle, or if no site did and all the work is its own.
local function requireMayMove(move, orders)
  local where = whereIs(placeOf(move.vehicleKey))
  local siteKey = move.siteKey or decodeWhereabouts(where.whereabouts or '') or where.siteKey and isOwnSite(where.siteKey) and where.siteKey
  local isOwn = not siteKey or isOwnSite(siteKey)
  for _, order in ipairs(orders) do
    if isWithAnotherSite(order) or order.state == 'assigned' and not maySee(order) then
      refuse('vehicleInOtherHands', { vehicle = move.vehicle })
    end
    isOwn = isOwn and (siteKey or isForCaller(order))
  end
  if not isOwn then
    refuse('vehicleAtOtherSite', { vehicle = move.vehicle })
  end
end

-- Refuses a move that can't be made, and changes nothing. Returns the vehicle's open orders.
local function checkMove(move)
  if (move.awayUntil or NEVER) <= queue.now then
    refuse('returnAlreadyOver')
  elseif countOpenOrdersOf(move.vehicleKey) > MOST_MOVED_ORDERS then
    refuse('tooManyOrdersToMove', { vehicle = move.vehicle })
  end
  local orders = ordersIn(openOrdersOf(move.vehicleKey, '-1'))
  if caller.sites then
    requireMayMove(move, orders)
  end
  return orders
end

-- Nobody can begin routine work on a truck that has left. Work that is begun, and a road call, stay with their mechanics.
local function takeBackUnstarted(orders, by)
  for _, job in ipairs(orders) do
    if job.state == 'assigned' and not takeBackIfDue(job, CLOCK) and job.band ~= 'critical' and not job.extras.startedAt then
      takeBack(job, by, 'its vehicle has left')
    end
  end
end

-- Records a move that `checkMove` has passed. It ends any visit at another site, unless it is to `unknown` without
-- `hasLeft`.
local function recordMove(move, orders)
  local place = placeOf(move.vehicleKey)
  emitNotice('vehicle-changed', move.by,
    { vehicle = move.vehicle, change = move.where, site = move.site, reason = move.reason, ['until'] = move.awayUntil })
  if move.where == 'away' or move.hasLeft then
    takeBackUnstarted(orders, move.by)
  end
  flush()
  place.recorded = move.where == 'away' and AWAY or move.where == 'at' and encodeWhereabouts(move.siteKey, move.site) or nil
  place.vehicle, place.recordedAt, place.awayUntil = move.vehicle, queue.now, move.awayUntil
  place.idleSince, place.hasLapsed = nil, nil
  for _, stay in ipairs(move.where == 'unknown' and not move.hasLeft and {} or place.stays) do
    stay.gone = stay.siteKey ~= move.siteKey or nil
  end
  savePlace(move.vehicleKey, place)
  markOrders(move.vehicleKey)
end
