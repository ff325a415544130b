-- What an open order's record can't say, since time alone changes it: where its vehicle is on a visit, and whether its mechanic
-- is off duty. Few orders have either.

local function liveFactsOf(order)
  local mechanic = order.state == 'assigned' and findMechanic(order.extras.mechanicKey)
  local stay = queue.tracksVisits and isOpen(order) and currentStay(visitOf(vehicleKeyOf(order)))
  return { visitSite = stay and stay.site or nil, offDuty = mechanic and not isOnDuty(mechanic) or nil }
end
