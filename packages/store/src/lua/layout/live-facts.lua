-- Facts about an open order that are worked out at each read, because time alone changes them: where its vehicle is,
-- whether its mechanic is off duty, and how much is done of a started job, which the end of their duty may have taken back.
-- Few orders have any of these.

-- As ../../reply.ts reads it.
local function factsOfPlace(place)
  local where = whereIs(place)
  return {
    whereabouts = where.whereabouts or '', awayUntil = place.awayUntil, visitSite = where.minutesLeft and where.site, clash = where.clash,
  }, where
end

local function liveFactsOf(order)
  if not isOpen(order) then
    return nil
  end
  local facts, where = factsOfPlace(placeOf(vehicleKeyOf(order)))
  local mechanic, obstacle = order.state == 'assigned' and findMechanic(order.extras.mechanicKey), obstacleTo(order, where)
  facts.isElsewhere, facts.isYielded = obstacle == ELSEWHERE or nil, obstacle == YIELDED or nil
  facts.offDuty = mechanic and not isOnDuty(mechanic) or nil
  local wentBack = mechanic and order.extras.startedAt and (tonumber(order.time) or NEVER) <= queue.now
  facts.workedMinutes = wentBack and minutesWorkedOn(order) or nil
  local isUnderWay = order.state == 'assigned' and order.extras.startedAt and not wentBack
  -- Counting goes through every shift since the start, and a page may hold hundreds of forgotten jobs.
  facts.workingMinutes = isUnderWay and not overBudget() and math.floor(timeSpentOn(order) / 60000) or nil
  return facts
end
