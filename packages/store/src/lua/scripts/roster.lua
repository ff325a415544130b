#!lua flags=allow-oom
-- In:  { verb (add, on, off, back or remove), mechanic, by } and any reason. `mechanic` is { name, key }, and on and off take `until`.
--      To add, `mechanic` is whole, and `zoneRules` are those of its shifts' zone (see calendar.lua), unless just sent.
-- Out: { timeAndPolicy, mechanic, released, kept }: the entry as `withDuty` gives it, the jobs that went back to the queue, and
--      those that the mechanic still has.

local OVERTIME = 4 * 3600000

-- Each changes a mechanic's duty, as duty.lua reads it, and returns the entry to keep.
local changes = {}

-- Adding a known name corrects its entry. Time off outlasts a correction.
function changes.add(known, input)
  local mechanic = input.mechanic
  -- Putting a name on the roster reviews the jobs that were given out under it, which would show and take back another site's.
  for _, job in ipairs(jobsOf(mechanic)) do
    if not maySee(job) then
      refuse('nameHasOtherWork', { mechanic = mechanic.name })
    end
  end
  if not known and redis.call('HLEN', keys.roster) >= MOST_MECHANICS then
    refuse('rosterFull')
  end
  if not known then
    -- A queue from 0.2.0 may still have the phones of an earlier person of this name.
    signOutPhones(mechanic.key)
  end
  if input.zoneRules then
    saveZoneOf(mechanic.shift, input.zoneRules)
  end
  known = known or { workedMs = 0, workedTo = queue.rawTime, onDuty = true }
  mechanic.workedMs, mechanic.workedFrom, mechanic.workedTo = known.workedMs, known.workedFrom, known.workedTo
  mechanic.onDuty, mechanic.onUntil, mechanic.offUntil = mechanic.shift ~= nil or known.onDuty, known.onUntil, known.offUntil
  -- Someone who is off until further notice stays so when they are given a shift.
  if mechanic.shift and not known.onDuty and not isOnDuty(known) then
    mechanic.offUntil = NEVER
  end
  return mechanic
end

function changes.on(mechanic, input)
  local ends = input['until']
  if not mechanic.shift then
    mechanic.onDuty, mechanic.onUntil, mechanic.offUntil = not ends, ends, nil
    return mechanic
  end
  local opens, closes = shiftSpellFrom(mechanic.shift, queue.rawTime)
  if opens > queue.rawTime then
    mechanic.onUntil, mechanic.offUntil = ends or math.max(queue.rawTime + OVERTIME, mechanic.onUntil or 0), nil
  else
    -- To be on duty until a time within the shift is to leave early.
    mechanic.onUntil, mechanic.offUntil = ends, ends and ends < closes and closes or nil
  end
  return mechanic
end

function changes.off(mechanic, input)
  local ends = input['until']
  if not mechanic.shift then
    mechanic.onDuty = ends ~= nil
  elseif not ends then
    local opens, closes = shiftSpellFrom(mechanic.shift, queue.rawTime)
    -- Someone who goes home from overtime is still due for the next shift.
    local isOvertime = opens > queue.rawTime and isOnDuty(mechanic)
    ends = not isOvertime and math.max(closes, mechanic.offUntil or 0) or nil
  end
  mechanic.onUntil, mechanic.offUntil = nil, ends
  return mechanic
end

-- Ends time off, and gives no overtime.
function changes.back(mechanic)
  mechanic.offUntil = nil
  return mechanic
end

function changes.remove(mechanic)
  mechanic.shift = nil
  return changes.off(mechanic, {})
end

local function changeMechanic(input)
  local known = input.verb == 'add' and findOwnMechanic(input.mechanic) or input.verb ~= 'add' and requireMechanic(input.mechanic)
  if (input['until'] or NEVER) <= queue.rawTime then
    refuse('dutyAlreadyOver')
  end
  -- A job that a shift's end has already taken back stays in the queue, even if this change would have let them keep it.
  for _, job in ipairs(jobsOf(input.mechanic)) do
    change(job)
    countWorkSoFar(job)
  end
  known = known and findMechanic(known.key)
  local wasOnDuty = known and catchUpDuty(known) <= queue.rawTime
  local mechanic = changes[input.verb](known, input)
  local opens, closes = spellFrom(mechanic, queue.rawTime)
  if opens > queue.rawTime then
    mechanic.workedTo = math.min(mechanic.workedTo or NEVER, queue.rawTime)
  elseif wasOnDuty then
    mechanic.workedTo = closes
  else
    mechanic.workedMs, mechanic.workedFrom, mechanic.workedTo = 0, queue.rawTime, closes
  end
  saveMechanic(mechanic)
  return mechanic
end

-- The places, as they stand now, in which the roster may decide whose turn it is. Any further ones follow by their timers.
local function placesByRoster()
  local places = {}
  for _, vehicleKey in ipairs(redis.call('ZRANGEBYSCORE', keys.visitTimers, '-inf', stamp(queue.now + TURN_RECHECK), 'LIMIT', '0', '50')) do
    places[vehicleKey] = placeOf(vehicleKey)
  end
  return places
end

return write(function(input)
  local places = (input.verb == 'add' or input.verb == 'remove') and placesByRoster() or {}
  local mechanic = changeMechanic(input)
  emitNotice('roster-changed', input.by,
    { mechanic = mechanic.name, site = mechanic.site, change = input.verb, reason = input.reason, ['until'] = input['until'] })
  local released, kept = {}, {}
  for _, job in ipairs(jobsOf(mechanic)) do
    if input.verb == 'remove' then
      takeBack(job, input.by, mechanic.name .. ' left the roster')
    else
      recheckAssignment(job, input.by)
    end
    table.insert(job.state == 'assigned' and kept or released, job.id)
  end
  local result = {
    timeAndPolicy = timeAndPolicy(), mechanic = withDuty(findMechanic(mechanic.key)),
    released = attachOrders(released), kept = attachOrders(kept),
  }
  if input.verb == 'remove' then
    redis.call('HDEL', keys.roster, mechanic.key)
    endSignInsOf(mechanic.key)
    redis.call('HDEL', keys.pastJobs, mechanic.key)
  end
  turnCrews.bySite = nil
  for vehicleKey, place in pairs(places) do
    savePlace(vehicleKey, place)
  end
  return result
end)
