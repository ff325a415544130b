-- What an open order's record can't say, since time alone changes it: where its vehicle is on a visit, whether its mechanic
-- is off duty, and how much was done of a job that the end of their duty has taken back. Few orders have any of these.

local function liveFactsOf(order)
  local mechanic = order.state == 'assigned' and findMechanic(order.extras.mechanicKey)
  local stay = queue.tracksVisits and isOpen(order) and currentStay(visitOf(vehicleKeyOf(order)))
  local wentBack = mechanic and order.extras.startedAt and (tonumber(order.time) or NEVER) <= queue.now
  return {
    visitSite = stay and stay.site or nil, offDuty = mechanic and not isOnDuty(mechanic) or nil,
    workedMinutes = wentBack and minutesWorkedOn(order) or nil,
  }
end
