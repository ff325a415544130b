-- A change of an order's severity.

-- When an order becomes critical, any hold, pause, parking or later start date from its time as routine work ends. If the
-- report that makes it critical has a `notBefore`, a hold or a start date may last until then, and no longer.
local function endDelays(order, notBefore)
  local extras = order.extras
  notBefore = notBefore and notBefore > queue.now and notBefore or nil
  setNotBefore(order, notBefore and extras.notBefore and math.min(extras.notBefore, notBefore))
  if notBefore and extras.deferredFor == 'hold' then
    setWake(order, math.min(tonumber(order.time) or NEVER, notBefore))
  elseif order.state == 'parked' or order.state == 'deferred' then
    putBack(order)
  end
end

-- Moves a changed order to another band. It keeps its age. `notBefore` is that of the report that moves it, if any.
local function setBand(order, band, notBefore)
  local rises = BAND_RANK[band] < BAND_RANK[order.band]
  order.extras.reportedBand = order.extras.reportedBand or order.band
  order.extras.criticalAt = band == 'critical' and (rises and queue.now or order.extras.criticalAt) or nil
  order.band = band
  if band == 'critical' then
    endDelays(order, notBefore)
  end
  local since = math.max(rises and queue.now or 0, agesFrom(order))
  setDeadline(order, order.ownDeadline == '' and defaultDeadline(band, since) or order.deadline)
end

-- Call it before changing an order, so that `announceRevision` can say what changed.
local function severityOf(order)
  return { band = order.band, deadline = order.deadline, outOfService = order.outOfService }
end

-- Writes the event of a report, retune or update, and takes the order from a mechanic whom it no longer suits.
local function announceRevision(order, eventType, by, was, fields)
  fields.previousDeadline = (order.deadline ~= was.deadline or order.band ~= was.band) and was.deadline
  fields.outOfService = order.outOfService ~= was.outOfService and tostring(order.outOfService ~= '')
  emit(order, eventType, by, given(fields))
  recheckAssignment(order, by)
end

-- A process that claimed routine work may be unfit for what the order has become, and must not close it unawares.
local function endClaimIfNowCritical(order, was, by)
  if order.state == 'claimed' and order.band == 'critical' and was.band ~= 'critical' then
    local holder = order.holder
    putBack(order)
    emit(order, 'released', by, 'reason', 'it has become critical', 'from', holder)
  end
end

-- For an open order, which must not be out of service unless `band` is critical.
local function retune(order, band, by, reason, notBefore)
  if band ~= order.band then
    local was = severityOf(order)
    change(order)
    setBand(order, band, notBefore)
    announceRevision(order, 'retuned', by, was, { from = was.band, reason = reason })
  end
end
