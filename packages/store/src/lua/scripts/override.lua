#!lua flags=allow-oom
-- A foreman gives an order to a mechanic, out of turn. That overrides a hold, the mechanic's capacity and reserved bands,
-- and where the vehicle is, but not site, skills or duty. With `interrupt` it is a swap: the mechanic's routine jobs, of
-- which that is one, go back to their old places, and a waiting critical takes over.
--
-- In:  { id, person (as jobs.lua describes one), by, reason, token } and, for a swap, interrupt. A swap that is only
--      for want of anyone free also has `knownFree`: the keys of the free mechanics that the client has allowed for.
--      A client that found no swap to make sends { id, refusal (an error, as JSON) }, since the reason may be that this request
--      has made it already, or that the order has changed since the caller saw it.
-- Out: { timeAndPolicy, order, interrupted }, with the job that was named first.

-- Whether someone who could take a critical has come free since the client chose the swap.
local function hasNewTaker(critical, knownFree)
  local isKnown = {}
  for _, key in ipairs(knownFree) do
    isKnown[key] = true
  end
  local pool = freePool(readRoster(), function(mechanicKeys) return getFields(keys.workloads, mechanicKeys) end)
  return findAble(pool, critical, function(taker)
    return taker.bands.critical and not isKnown[taker.mechanic.key]
  end)
end

local function requireSwappable(order, job, mechanic, knownFree)
  if order.band ~= 'critical' or order.state ~= 'waiting' then
    refuse('notAWaitingCritical', { id = order.id, state = order.state, band = order.band })
  elseif job.extras.mechanicKey ~= mechanic.key or job.band == 'critical' then
    refuse('notARoutineJob', { id = job.id, mechanic = mechanic.name })
  end
  local critical = { vehicleKey = vehicleKeyOf(order), skillKeys = order.skillKeys, scopes = sitesOf(demandsOf(order)).scopes }
  local where = whereIs(placeOf(critical.vehicleKey))
  if keepWithTruck(critical) and where.siteKey ~= mechanic.siteKey then
    refuse('criticalStaysWithVehicle', { vehicle = order.vehicle, site = where.site })
  elseif knownFree and hasNewTaker(critical, knownFree) then
    refuse('noSwapNeeded', { id = order.id })
  end
end

-- A job's history is shown to every site that may take it, so it names only a critical that they all may see.
local function reasonToInterrupt(job, critical)
  local isShown = critical.sites == '' and critical.whereabouts == ''
  local siteKeys = sitesOf(job.sites, job.siteKeys).keys
  return (isShown or #siteKeys == 1) and 'interrupted for critical order ' .. critical.id or 'interrupted for a critical order'
end

-- With any job left in hand, the critical would still be waiting behind it.
local function interrupt(order, mechanic, input)
  local jobs, ids = jobsOf(mechanic), {}
  requireSwappable(order, requireOrder(input.interrupt), mechanic, input.knownFree)
  for _, job in ipairs(jobs) do
    -- Each goes back, so each must be as the caller saw it.
    requireOrder(job.id)
    if job.band == 'critical' then
      refuse('alreadyOnCritical', { mechanic = mechanic.name, id = job.id })
    end
  end
  for _, job in ipairs(jobs) do
    takeBack(job, input.by, reasonToInterrupt(job, order))
    table.insert(ids, job.id == input.interrupt and 1 or #ids + 1, job.id)
  end
  return ids
end

return write(function(input)
  local order = requireCurrent(input.id)
  if input.refusal then
    error({ refused = input.refusal.refusal })
  end
  requireOpen(order)
  local sites, siteKeys = order.sites, order.siteKeys
  if input.interrupt then
    sites, siteKeys = demandsOf(order)
  end
  local mechanic = mechanicFor(order, input.person, sites, siteKeys)
  if isRostered(mechanic) and not isOnDuty(mechanic) then
    refuse('offDuty', { mechanic = mechanic.name })
  end
  local interrupted = input.interrupt and interrupt(order, mechanic, input) or {}
  if order.extras.mechanicKey ~= mechanic.key then
    local from = isTaken(order) and order.holder
    change(order)
    giveJob(order, mechanic, input.token, input.by, {
      override = true, reason = input.reason, from = from, reportedAt = not from and order.reportedAt,
      previousDeadline = bringForward(order),
    })
  end
  return { timeAndPolicy = timeAndPolicy(), order = attachOrders({ order.id }), interrupted = attachOrders(interrupted) }
end)
