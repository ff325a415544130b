-- Which mechanic may have which order.

local function takeBack(order, by, reason, wentBackAt)
  local mechanic = order.holder
  putBack(order)
  emit(order, 'released', by, given({ reason = reason, mechanic = mechanic, wentBackAt = wentBackAt }))
end

-- Puts a job back if its time to go back has come. True if it did.
local function takeBackIfDue(job, by)
  if job.time ~= '' and tonumber(job.time) <= queue.now then
    takeBack(job, by, job.holder .. ' is off duty', by == CLOCK and job.time)
    return true
  end
end

-- Those that a mechanic has now, as reads show them.
local function jobsOf(mechanic)
  flush()
  local jobs = {}
  for _, job in ipairs((ordersIn(jobIdsOf(mechanic.key)))) do
    jobs[#jobs + 1] = not takeBackIfDue(job, CLOCK) and job or nil
  end
  return jobs
end

-- Why these sites or the order's skills forbid this mechanic the order, as a refusal and as an event's reason; or nil.
-- Not even an override passes these. Of someone who is not on the roster, only what the call says can be checked.
local function unfitFor(mechanic, order, sites, siteKeys)
  if sites ~= '' and mechanic.siteKey and not setOf(keyOf(sites, siteKeys))[mechanic.siteKey] then
    return refusal('worksElsewhere', { mechanic = mechanic.name, site = mechanic.site, id = order.id, sites = split(sites) }),
      mechanic.name .. ' works at ' .. mechanic.site .. ', and it is for another site'
  end
  local lacking = mechanic.skillKeys and firstLacking(order.skillKeys, setOf(mechanic.skillKeys))
  if lacking then
    local skill = string.match(string.sub(order.skillKeys, 1, lacking), '[^\30]+$')
    return refusal('lacksSkill', { mechanic = mechanic.name, skill = skill, id = order.id }),
      mechanic.name .. ' lacks the skill ' .. skill
  end
end

-- Why a mechanic on the roster can take no job just now, as a refusal and as an event's reason; or nil.
local function whyBusy(mechanic)
  if not isRostered(mechanic) then
    return nil
  elseif not isOnDuty(mechanic) then
    return refusal('offDuty', { mechanic = mechanic.name }), mechanic.name .. ' is off duty'
  end
  local jobs = jobsOf(mechanic)
  if #jobs >= mechanic.capacity then
    return refusal('noRoom', { mechanic = mechanic.name, id = jobs[1].id }), mechanic.name .. ' already holds order ' .. jobs[1].id
  end
end

-- Follows a change to a job or to its mechanic. The job goes back if the mechanic is now unfit for it, or is off duty and may not
-- keep it. Where its vehicle has gone since does not count.
local function recheckAssignment(order, by)
  local mechanic = order.state == 'assigned' and findMechanic(order.extras.mechanicKey)
  if not mechanic or takeBackIfDue(order, CLOCK) then
    return
  end
  local unfit, reason = unfitFor(mechanic, order, order.sites, order.siteKeys)
  if unfit then
    return takeBack(order, by, reason)
  end
  change(order)
  order.extras.takenAt, order.extras.siteKey = mechanic.site, mechanic.siteKey
  setReturn(order, mechanic)
  takeBackIfDue(order, by)
end
