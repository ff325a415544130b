-- Giving an order to a mechanic.
--
-- A call names a person as { name, key }. It may describe someone who is not on the roster, with site, siteKey and skillKeys.

-- Whether anyone on the roster works at one of an order's sites.
local function hasRoster(sites, siteKeys)
  local wanted = setOf(keyOf(sites, siteKeys))
  for _, json in ipairs(redis.call('HVALS', keys.roster)) do
    if sites == '' or wanted[cjson.decode(json).siteKey] then
      return true
    end
  end
  return false
end

-- Where there is a roster, a bare name that is not on it is most likely misspelt, and nobody would ever do the job.
local function requireDescribed(person, order)
  if not person.siteKey and hasRoster(demandsOf(order)) then
    refuse('strangerWithoutSite', { mechanic = person.name })
  end
end

-- The roster's entry for a person, if it has one, which must agree with what the call says of them.
local function entryFor(person)
  local mechanic = findOwnMechanic(person)
  if mechanic and person.siteKey and person.siteKey ~= mechanic.siteKey then
    refuse('rosterHasOtherSite', { mechanic = mechanic.name, site = mechanic.site })
  elseif mechanic and person.skillKeys and firstLacking(person.skillKeys, setOf(mechanic.skillKeys)) then
    refuse('rosterHasOtherSkills', { mechanic = mechanic.name })
  end
  return mechanic
end

-- Who a call means to give an order to, once their skills allow it, and their site is among `sites`.
local function mechanicFor(order, person, sites, siteKeys)
  local mechanic = entryFor(person)
  if not mechanic then
    requireDescribed(person, order)
    if person.siteKey and not isOwnSite(person.siteKey) then
      refuse('strangerAtOtherSite', { caller = caller.name, site = person.site })
    end
    mechanic = person
  end
  local unfit = unfitFor(mechanic, order, sites, siteKeys)
  if unfit then
    error(unfit)
  end
  return mechanic
end

-- Where a job would be done: at its mechanic's site, or else its claimer's, or the only one that it is open to.
local function workplaceOf(order, mechanic)
  if mechanic.siteKey then
    return mechanic.site, mechanic.siteKey
  elseif order.state == 'claimed' and order.extras.siteKey then
    return order.extras.takenAt, order.extras.siteKey
  end
  local sites, siteKeys = demandsOf(order)
  if #sitesOf(sites, siteKeys).keys == 1 then
    return sites, keyOf(sites, siteKeys)
  end
end

-- Every assignment goes through this. It begins or joins a visit, and writes the event with any `fields`. `outOfTurn` is
-- for a job that goes ahead of its rank because the vehicle is in the shop. Returns the vehicle's orders whose marks
-- changed.
local function giveJob(order, mechanic, token, by, fields, outOfTurn)
  local vehicleKey, extras, site, siteKey = vehicleKeyOf(order), order.extras, workplaceOf(order, mechanic)
  leave(order)
  order.state, order.holder, order.token = 'assigned', mechanic.name, token
  extras.mechanic, extras.mechanicKey, extras.assignedAt = mechanic.name, mechanic.key, queue.now
  extras.takenAt, extras.siteKey, extras.sameVisit, extras.busyPauses = site, siteKey, outOfTurn or nil, nil
  setReturn(order, mechanic)
  fields.newVisit = siteKey and joinVisit(order, outOfTurn)
  fields.mechanic, fields.takenAt = mechanic.name, site
  emit(order, 'assigned', by, given(fields))
  if not siteKey then
    return {}
  end
  flush()
  return markOrders(vehicleKey)
end

-- For an order that can't be handed over just now. Nothing is wrong with the order, so a routine one is never parked for
-- this: it pauses for 30 seconds, doubling to 15 minutes. For a critical it counts as a failure, which soon shows it as
-- stuck.
local function pauseForMechanic(order, by, reason)
  if order.band == 'critical' then
    return fail(order, 'failed', by, reason)
  end
  local pauses, holder = order.extras.busyPauses or 0, order.holder
  pause(order, 'busy', math.min(30000 * 2 ^ pauses, 15 * 60000), reason)
  order.extras.busyPauses = pauses + 1
  emit(order, 'released', by, 'reason', reason, 'from', holder)
end

-- A claimer hands its order to `step.to`. The token goes on working, so it can still settle the job on the mechanic's behalf.
-- With `pauseIfBusy`, an order that can't be handed over yet pauses. Without it the step is refused, so the claimer can try another.
local function handOver(order, step)
  local mechanic = mechanicFor(order, step.to, demandsOf(order))
  if not bandsOf(mechanic)[order.band] then
    refuse('reservedForOtherBands', { mechanic = mechanic.name, band = order.band })
  end
  local busy, reason = whyBusy(mechanic)
  local kept, keptReason = whyKeptFrom(select(2, workplaceOf(order, mechanic)), order)
  if kept then
    -- No other mechanic there could have it either.
    busy, reason = kept, keptReason
  end
  if not busy then
    return giveJob(order, mechanic, order.token, step.by, { reason = step.reason })
  elseif kept or step.pauseIfBusy then
    pauseForMechanic(order, step.by, reason)
  end
  if not step.pauseIfBusy then
    error(busy)
  end
end
