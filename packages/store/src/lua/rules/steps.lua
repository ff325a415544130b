-- The rest of settle.lua: the steps other than a completion, a person's right to take one, and the reply that one may ask for.

-- For a step with no token. Returns true for an override.
local function checkRight(order, step)
  requireOpen(order)
  local named = step.mechanic
  if named and step.verb == 'complete' and not isTaken(order) and acceptLateCompletion(order, named) then
    return false
  end
  if caller.mechanicKey and caller.mechanicKey ~= order.extras.mechanicKey then
    refuse('notYourJob', { id = order.id })
  end
  if named and isTaken(order) and (order.extras.mechanicKey == named.key or order.holder == named.name) then
    return false
  elseif step.force then
    return isTaken(order)
  elseif isTaken(order) then
    refuse('heldByAnother', { id = order.id, holder = order.holder })
  elseif named then
    refuse('notTheHolder', { mechanic = named.name, id = order.id, state = order.state })
  end
  return false
end

local function requireState(order, state, verb)
  if order.state ~= state then
    refuse('wrongState', { id = order.id, state = order.state, needed = state, verb = verb })
  end
end

local function release(order, step, override)
  if not isTaken(order) then
    refuse('nobodyHolds', { id = order.id, state = order.state })
  end
  local cause = causeOf(order, step, override)
  putBack(order)
  emit(order, 'released', step.by, given(cause))
end

local function putOnHold(order, step, override)
  local cause = causeOf(order, step, override)
  defer(order, 'hold', step['until'], step.reason)
  emit(order, 'deferred', step.by, given(cause))
end

-- What a hold's `vehicleStays` says: the vehicle is at the job's site, or else has left it. One that has left is not recorded as
-- away, since that would stop all its routine work until somebody thought to record its return. If it is known to be away
-- or at another site, its leaving is no news, and there is no move.
local function moveWithHold(job, step)
  local move = { vehicle = job.vehicle, vehicleKey = vehicleKeyOf(job), by = step.by, reason = step.reason }
  if not step.vehicleStays then
    local where = whereIs(placeOf(move.vehicleKey))
    if where.whereabouts == AWAY or where.siteKey and where.siteKey ~= (job.extras.siteKey or where.siteKey) then
      return nil
    end
    move.where, move.hasLeft = 'unknown', true
  elseif job.state == 'assigned' and job.extras.siteKey then
    move.where, move.site, move.siteKey = 'at', job.extras.takenAt, job.extras.siteKey
  else
    refuse('noSiteToStayAt', { id = job.id })
  end
  return move
end

-- A person's hold whose end has passed is refused, since it would only end any hold that the order has. A claimer's is let
-- through, since a short one may run out on its way here.
local function holdAsAsked(order, step, override)
  if not step.token and step['until'] and tonumber(step['until']) <= queue.now then
    refuse('holdAlreadyOver')
  end
  local move = step.vehicleStays ~= nil and moveWithHold(order, step)
  local orders = move and checkMove(move)
  putOnHold(order, step, override)
  if move then
    recordMove(move, orders)
  end
end

-- An assigned order has no lease, so there is nothing to renew.
local function renew(order, step)
  if order.state == 'claimed' then
    change(order)
    setWake(order, queue.steadyTime + step.leaseMs)
  end
end

local function assignClaimed(order, step)
  requireState(order, 'claimed', 'handed to a mechanic')
  require('rules/jobs').handOver(order, step)
end

local function startWork(order, step, override)
  requireState(order, 'assigned', 'started')
  if not order.extras.startedAt then
    change(order)
    order.extras.startedAt = queue.now
    emit(order, 'started', step.by, given(causeOf(order, step, override)))
    require('rules/roster').recheckAssignment(order, step.by)
  end
end

local function reportFailure(order, step)
  requireState(order, 'claimed', 'failed')
  fail(order, 'failed', step.by, step.reason)
end

local VERBS = {
  release = release, defer = holdAsAsked, renew = renew, assign = assignClaimed, start = startWork, fail = reportFailure,
}

-- How many of the vehicle's other orders a completion lists.
local STILL_OPEN_SHOWN = '20'

local function describe(order, step)
  local result = { order = attachOrders({ order.id }) }
  if step.verb == 'complete' then
    local vehicleKey = vehicleKeyOf(order)
    result.stillOpen = attachStored(openOrdersOf(vehicleKey, STILL_OPEN_SHOWN))
    result.stillOpenCount = countOpenOrdersOf(vehicleKey)
  end
  return result
end
