-- What giving out a job has to do with where its vehicle is.

-- Begins or joins the vehicle's visit to the job's site. A job that goes ahead of its turn uses up some of the minutes that
-- a visit allows for that. True if this is a new visit, so the truck must be brought in.
local function joinVisit(job, outOfTurn)
  local place = placeOf(vehicleKeyOf(job))
  local where, stay, index = whereIs(place), stayAt(place, job.extras.siteKey)
  -- A site whose visit lasted too long may get the truck back for a critical or by an override, but its time limit does not
  -- start again.
  local isNew = not stay or stay.gone or where.yieldedBy == stay.siteKey and lastJobEnd(stay) < queue.now
  if not stay then
    stay = beginStay(place, job)
  elseif stay.gone then
    table.insert(place.stays, table.remove(place.stays, index))
    stay.gone, stay.outOfTurn, stay.since = nil, 0, queue.now
  end
  stay.outOfTurn = stay.outOfTurn + (outOfTurn and minutesOutOfTurn(job) or 0)
  return isNew
end

-- Why a site can't have a claimed order, given where its vehicle is, as a refusal and as an event's reason; or nil.
local function whyKeptFrom(siteKey, order)
  if not queue.tracksPlaces or order.band == 'critical' then
    return nil
  end
  local where, vehicle = whereIs(placeOf(vehicleKeyOf(order))), order.vehicle
  if where.whereabouts == AWAY then
    return refusal('vehicleAway', { vehicle = vehicle }), 'vehicle ' .. vehicle .. ' is away'
  elseif siteKey and where.siteKey and where.siteKey ~= siteKey then
    return refusal('vehicleInOtherShop', { vehicle = vehicle, site = where.site }),
      'vehicle ' .. vehicle .. ' is in the shop at ' .. where.site
  elseif obstacleTo(order, where) == YIELDED then
    return refusal('vehicleDueElsewhere', { vehicle = vehicle }), 'vehicle ' .. vehicle .. ' is due at another site'
  end
end
