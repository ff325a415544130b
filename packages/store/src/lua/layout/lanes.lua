-- Lanes, head starts and deadlines, from an order's record, the time and the policy.

local ALL_BANDS = { critical = true, major = true, minor = true }

local BAND_RANK = { critical = 1, major = 2, minor = 3 }

-- How a band is written in an index, where the worst must sort first.
local BAND_LETTER = { critical = 'a', major = 'b', minor = 'c' }

local BAND_OF_LETTER = { a = 'critical', b = 'major', c = 'minor' }

local LANE_NAMES = { ['0'] = 'critical', ['1'] = 'escalated', ['2'] = 'major', ['3'] = 'minor' }

local ESCALATED = '1'

-- The time from which an order's lane, rank, default deadline and wait count: its report, or for planned work when it comes due.
local function agesFrom(order)
  return order.extras.agesFrom or order.reportedAt + 0
end

-- A lane is given as its digit, in text, since that begins the order's score. `laneOf` in core must agree with this.
local function laneAt(band, age)
  local policy = queue.policy
  if band == 'critical' then
    return '0'
  elseif band == 'major' then
    return age >= policy.majorEscalatesAfterMs and '1' or '2'
  elseif age >= policy.minorEscalatesAfterMs then
    return '1'
  end
  return age >= policy.minorRisesAfterMs and '2' or '3'
end

-- Why a routine order is at the front of the escalated lane, whatever its age, or nil.
local function frontOf(order)
  if order.band == 'critical' then
    return nil
  elseif order.extras.hardDeadline and order.deadline - queue.policy.hardDeadlineLeadMs <= queue.now then
    return 'hard-deadline'
  end
  return order.extras.partDone and 'part-done' or nil
end

-- Works out a changed order's lane afresh, and whether it is at the front of the escalated lane. `rankOf` in core must
-- agree with this.
local function rerank(order)
  local extras = order.extras
  if extras.hardDeadline or extras.partDone or extras.front then
    extras.front = require('layout/lanes').frontOf(order)
  end
  order.lane = extras.front and ESCALATED or laneAt(order.band, queue.now - agesFrom(order))
end

-- The age from which an order of `band` is in a better lane than `lane`: nil for never, -math.huge for always.
local function ageAbove(band, lane)
  local policy = queue.policy
  if band == 'critical' then
    return lane ~= '0' and -math.huge or nil
  elseif lane == '2' then
    return band == 'major' and policy.majorEscalatesAfterMs or policy.minorEscalatesAfterMs
  elseif lane == '3' then
    return band == 'major' and -math.huge or policy.minorRisesAfterMs
  end
  return nil
end

-- How much earlier than `agesFrom` an order ranks, or nil. A major's first head start puts it level with a minor that has
-- just escalated, and it doubles whenever the major's age does. `headStartOf` in core must agree with this.
local function headStartAt(band, age)
  local stepAge = queue.policy.majorEscalatesAfterMs
  local headStart = queue.policy.minorEscalatesAfterMs - stepAge
  if band ~= 'major' or age < stepAge or headStart <= 0 then
    return nil
  end
  while age >= 2 * stepAge and headStart < MOST_HEAD_START do
    stepAge, headStart = 2 * stepAge, 2 * headStart
  end
  return math.min(headStart, MOST_HEAD_START)
end

-- The age at which a major that has `headStart` gets a longer one, or nil for never.
local function ageOfNextStep(headStart)
  local firstAge = queue.policy.majorEscalatesAfterMs
  local times = headStart / (queue.policy.minorEscalatesAfterMs - firstAge)
  return headStart < MOST_HEAD_START and 2 * times * firstAge or nil
end

local SLA_FIELD = { critical = 'criticalSlaMs', major = 'majorSlaMs', minor = 'minorSlaMs' }

local function defaultDeadline(band, from)
  return stamp(from + queue.policy[SLA_FIELD[band]])
end

-- The set of bands that a mechanic or a claimer may take.
local function bandsOf(taker)
  return (taker.bands or '') == '' and ALL_BANDS or setOf(taker.bands)
end
