-- When a mechanic is on duty. It follows from the clock and these fields of their entry, so no process has to keep it true:
--   onUntil         they are on duty until then,
--   offUntil        and after that off duty until then;
--   shift, onDuty   after both, they follow their shift, or with none stay on or off.
--   workedMs        time worked in the spell from `workedFrom` to `workedTo`
-- A spell is an unbroken stretch on duty. Duty goes by `queue.rawTime`, because `queue.now` stands still after the clock is
-- set back, and would keep everyone off duty.

-- When the spell on duty that is under way at `time`, or else the next, opens and closes. Either may be NEVER.
local function spellFrom(mechanic, time)
  local onUntil, offUntil = mechanic.onUntil or 0, mechanic.offUntil or 0
  local opens, closes = mechanic.onDuty and 0 or NEVER, NEVER
  if mechanic.shift then
    opens, closes = shiftSpellFrom(mechanic.shift, math.max(time, onUntil, offUntil))
  end
  opens = math.max(opens, offUntil)
  if time < onUntil then
    return time, opens <= onUntil and closes or onUntil
  end
  return math.min(opens, NEVER), math.min(closes, NEVER)
end

local function isOnDuty(mechanic)
  return spellFrom(mechanic, queue.rawTime) <= queue.rawTime
end

-- Work is balanced within a spell, so the count of time worked starts again with each. Returns the spell.
local function catchUpDuty(mechanic)
  local opens, closes = spellFrom(mechanic, queue.rawTime)
  local isCounted = (mechanic.workedFrom or 0) <= queue.rawTime and queue.rawTime < (mechanic.workedTo or NEVER)
  if opens <= queue.rawTime and not isCounted then
    mechanic.workedMs, mechanic.workedFrom, mechanic.workedTo = 0, opens, closes
  end
  return opens, closes
end

-- Adds what a reader is told of a mechanic's duty: whether they are on, and when that changes, if it is known to.
local function withDuty(mechanic)
  local opens, closes = catchUpDuty(mechanic)
  local changesAt = opens <= queue.rawTime and closes or opens
  mechanic.duty = {
    on = opens <= queue.rawTime, changesAt = changesAt < NEVER and changesAt or nil,
    hasTimeOff = opens > queue.rawTime and (mechanic.offUntil or 0) > queue.rawTime,
  }
  return mechanic
end

-- When, by `queue.now`, a job goes back because its mechanic is off duty: now, at the end of some spell, or NEVER. A
-- mechanic keeps started routine work over a break of up to a day, and over one with no set end, which only a person can
-- judge.
local function goesBackAt(job, mechanic)
  local staysOver, leaves = job.extras.startedAt and job.band ~= 'critical', queue.rawTime
  -- Shifts repeat every week, so there is no need to look further.
  local horizon = math.min(NEVER, math.max(leaves, mechanic.onUntil or 0, mechanic.offUntil or 0) + 9 * ONE_DAY)
  while leaves < horizon do
    local opens, closes = spellFrom(mechanic, leaves)
    if opens > leaves and (not staysOver or opens < NEVER and opens - leaves > ONE_DAY) then
      return leaves + queue.now - queue.rawTime
    end
    leaves = closes
  end
  return NEVER
end

-- Adds a job that is leaving its mechanic to the time worked: the time since its start, if that was recorded. Otherwise a
-- completed job counts for its estimate, or else for as long as it was held. Only time within the mechanic's latest spell on duty counts.
local function creditWork(order, completed)
  local extras = order.extras
  local mechanic = (extras.startedAt or completed) and findMechanic(extras.mechanicKey)
  if mechanic then
    local estimate = not extras.startedAt and minutesLeft(order)
    catchUpDuty(mechanic)
    local from = math.max(extras.startedAt or extras.assignedAt, mechanic.workedFrom or 0)
    local to = math.min(queue.now, tonumber(order.time) or NEVER, mechanic.workedTo or NEVER)
    mechanic.workedMs = mechanic.workedMs + math.max(0, math.floor(estimate and estimate * 60000 or to - from))
    saveMechanic(mechanic)
  end
end
