-- When a sweep must next look at an open order. Few orders need an entry in `timers` for that:
--   * a waiting order rises, and passes its default deadline, at fixed ages, and `routes` already lists it by age;
--   * an order whose lease or deferral ends first is looked at then.
-- A waiting major whose head start will still double does have one, since that happens at too many ages to check each. So
-- does an order at the front of the escalated lane, which `routes` does not list by age.

-- A milestone is one of those fixed ages. This has the policy's field for each, and the band that it applies to.
local MILESTONES = {
  criticalSlaMs = 'critical', majorEscalatesAfterMs = 'major', majorSlaMs = 'major',
  minorRisesAfterMs = 'minor', minorEscalatesAfterMs = 'minor', minorSlaMs = 'minor',
}

-- For each milestone, how far sweeps have got: a time, followed by an order's deadline and sequence if a sweep stopped
-- among orders that reached it at the same time.
local function readMilestonesPassed()
  return cjson.decode(redis.call('HGET', keys.meta, 'marksPassed') or '{}')
end

-- After a change of policy, and until a sweep has been through every order, an order may have no timer because of an old
-- milestone. This gives the least age that each milestone has had meanwhile, and is empty at other times.
local function readEarliestMilestones()
  return cjson.decode(redis.call('HGET', keys.meta, 'earliestMarks') or '{}')
end

-- When the order next changes lane, gets a longer head start or passes its deadline, or math.huge for never. The second
-- result is true if a sweep would find all of those by its age alone.
local function nextChangeOf(order)
  local since, headStart = agesFrom(order), order.extras.headStart
  -- A longer head start changes only the score in `queue`, which only a waiting order has.
  local stepAge = headStart and order.state == 'waiting' and ageOfNextStep(headStart)
  local rise = since + (stepAge or ageAbove(order.band, order.lane) or math.huge)
  local goesByAge = not stepAge and not order.extras.front
  if order.breached ~= '' then
    return rise, goesByAge
  end
  local deadline = order.deadline + 0
  return deadline < rise and deadline or rise, goesByAge and deadline == since + queue.policy[SLA_FIELD[order.band]]
end

-- Its score in `timers`, or empty if it needs none.
local function timerOf(order)
  local time, atMilestones = nextChangeOf(order)
  if time == math.huge or time > queue.now
    and (atMilestones and order.state == 'waiting' or order.time ~= '' and order.time + 0 <= time) then
    return ''
  end
  return stamp(time)
end
