-- When a sweep must next look at an open order. Few orders need an entry in `timers` for that:
--   * a waiting order rises, and passes its default deadline, at fixed ages, and `routes` already lists it by age;
--   * an order whose lease or deferral ends first is looked at then.
-- A waiting major whose head start is still to grow does have one, since its steps are too many to be milestones. So does an
-- order at the front, which `routes` does not list by age.

-- The fixed ages, or milestones: the policy's field for each, and its band.
local MILESTONES = {
  criticalSlaMs = 'critical', majorEscalatesAfterMs = 'major', majorSlaMs = 'major',
  minorRisesAfterMs = 'minor', minorEscalatesAfterMs = 'minor', minorSlaMs = 'minor',
}

-- For each milestone, how far sweeps have got: a time, then the rest of an order's place if they stopped within that time.
local function readMilestonesPassed()
  return cjson.decode(redis.call('HGET', keys.meta, 'marksPassed') or '{}')
end

-- Until a sweep has followed a new policy, orders may be relying on the milestones of an old one. This is the least age that
-- each milestone has had meanwhile, and is empty at other times.
local function readEarliestMilestones()
  return cjson.decode(redis.call('HGET', keys.meta, 'earliestMarks') or '{}')
end

-- Its next rise, step or deadline, or math.huge; and whether all that lies ahead of it comes at milestones.
local function nextChangeOf(order)
  local since, headStart = agesFrom(order), order.extras.headStart
  -- A step moves only the score in `queue`, which no other state has.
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
