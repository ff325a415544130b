-- A change to an order's own fields.
--
-- An update has `fields`, the details to set, each as JSON text or false to clear it; `changed`, the names of all that it
-- gives; and any of vehicle and vehicleKey, sites and siteKeys, skillKeys, deadline (false for the default), hardDeadline,
-- outOfService, reportedAt and notBefore (false for none).

-- Lua and the client escape text differently. `data` is only ever the client's, and must not be decoded.
local function isSameValue(name, one, other)
  return one == other or name ~= 'data' and cjson.encode(cjson.decode(one)) == cjson.encode(cjson.decode(other))
end

-- The JSON text of each field that an update can change.
local function valuesOf(order)
  local values = detailsOf(order)
  values.slaDeadline, values.outOfService = string.format('%d', order.deadline), tostring(order.outOfService ~= '')
  values.hardDeadline = tostring(order.extras.hardDeadline == true)
  values.reportedAt = string.format('%d', order.reportedAt)
  values.notBefore = order.extras.notBefore and string.format('%d', order.extras.notBefore)
  values.sites, values.skills = values.sites or '[]', values.skills or '[]'
  return values
end

-- The event's fields, or nil if none of the `changed` differs.
local function describeUpdate(changed, before, after)
  local names, old, new = {}, {}, {}
  for _, name in ipairs(changed) do
    if not isSameValue(name, before[name] or 'null', after[name] or 'null') then
      names[#names + 1] = name
      old[#names], new[#names] = '"' .. name .. '":' .. (before[name] or 'null'), '"' .. name .. '":' .. (after[name] or 'null')
    end
  end
  return #names > 0 and {
    change = table.concat(names, ','), before = '{' .. table.concat(old, ',') .. '}', after = '{' .. table.concat(new, ',') .. '}',
  } or nil
end

local function setVehicle(order, vehicle, vehicleKey)
  local defect = defectOf(order)
  order.vehicle, order.vehicleKey = vehicle, vehicleKey or ''
  order.whereabouts = whereaboutsOf(vehicleKeyOf(order))
  if defect and defect ~= defectOf(order) then
    dropFromDefect(order, defect)
    fileUnderDefect(order, defectOf(order))
    order.extras.previousOrderId = nil
  end
end

-- `extras.unused` keeps, as text, values that the order was given but could not take. This sets some, or clears them with
-- false.
local function setUnused(order, texts)
  local unused = order.extras.unused or {}
  for field, text in pairs(texts) do
    unused[field] = text or nil
  end
  order.extras.unused = next(unused) and unused or nil
end

-- Whoever has the order keeps it, and a hold goes on.
local function correctTimes(order, changes)
  if changes.reportedAt then
    local deadline = order.deadline
    local countsFromRaise = order.ownDeadline == '' and deadline > defaultDeadline(order.band, agesFrom(order))
    setReportedAt(order, changes.reportedAt)
    setDeadline(order, countsFromRaise and deadline > order.deadline and deadline or order.deadline)
  end
  if changes.notBefore ~= nil then
    setNotBefore(order, changes.notBefore or nil)
    if order.state == 'waiting' or order.extras.deferredFor == 'not-due' then
      putBack(order)
    end
  end
end

local function liftsOutOfService(order, changes)
  return changes.outOfService == false and order.outOfService ~= ''
end

-- Refuses an update that can't be made, and changes nothing. Returns the details that the order would have.
local function checkUpdate(order, changes, cause)
  local fields = detailsOf(order)
  if liftsOutOfService(order, changes) and not cause.force then
    refuse('liftsOutOfService', { id = order.id })
  end
  if changes.hardDeadline and not (changes.deadline or changes.deadline == nil and order.ownDeadline ~= '') then
    refuse('hardWithoutDate')
  end
  if changes.reportedAt and changes.reportedAt - queue.now > MOST_AHEAD then
    refuse('reportedAhead')
  end
  if changes.sites then
    requireOwnSites(order.sites, order.siteKeys)
    requireOwnSites(changes.sites, changes.siteKeys)
  end
  for name, json in pairs(changes.fields) do
    fields[name] = json or nil
  end
  if changes.outOfService and fields.severityScore then
    fields.severityScore = string.format('%d', math.max(tonumber(fields.severityScore), CRITICAL_SCORE))
  end
  local details = joinDetails(fields)
  if #details > MOST_ORDER_BYTES and #details > #joinDetails(valuesOf(order)) then
    refuse('growsTooLarge')
  end
  local skillKeys = changes.skillKeys or ''
  if skillKeys ~= '' and skillKeys ~= order.skillKeys and not hasRoomForSkills(order.band, changes.sites or order.sites, skillKeys) then
    refuse('tooManySkillGroups')
  end
  return details
end

local function update(order, changes, cause)
  requireOpen(order)
  local details, lifts = checkUpdate(order, changes, cause), liftsOutOfService(order, changes)
  local before, was = valuesOf(order), severityOf(order)
  change(order)
  keepFirstReport(order)
  order.details, order.skillKeys = details, changes.skillKeys or order.skillKeys
  if changes.vehicle then
    setVehicle(order, changes.vehicle, changes.vehicleKey)
  end
  if changes.sites then
    order.sites, order.siteKeys = changes.sites, changes.siteKeys or ''
  end
  if changes.skillKeys and not call.input.source then
    order.extras.chosenSkillKeys = changes.skillKeys
  end
  for _, name in ipairs(order.extras.unused and changes.changed or {}) do
    setUnused(order, { [name] = false })
  end
  correctTimes(order, changes)
  if changes.hardDeadline ~= nil then
    order.extras.hardDeadline = changes.hardDeadline or nil
    rerank(order)
  end
  if changes.deadline ~= nil then
    order.ownDeadline = changes.deadline and '1' or ''
    setDeadline(order, changes.deadline or defaultDeadline(order.band, agesFrom(order)))
  end
  if changes.deadline ~= nil or changes.hardDeadline ~= nil then
    -- A deadline that a person sets replaces those of the reports so far, so it is remembered in case a report is
    -- withdrawn. One from a sync is in its report already.
    order.extras.chosenDeadline = not call.input.source and {
      deadline = order.ownDeadline ~= '' and order.deadline or nil, hardDeadline = order.extras.hardDeadline,
      afterReport = order.extras.keptReports,
    } or nil
  end
  if changes.outOfService ~= nil then
    order.outOfService = changes.outOfService and '1' or ''
  end
  if changes.outOfService and order.band ~= 'critical' then
    setBand(order, 'critical')
  elseif changes.outOfService and was.outOfService == '' then
    endDelays(order)
  end
  local event = describeUpdate(changes.changed, before, valuesOf(order))
  if event then
    event.reason, event.override, event.from = cause.reason, lifts, order.band ~= was.band and was.band
    announceRevision(order, 'updated', cause.by, was, event)
    endClaimIfNowCritical(order, was, cause.by)
  end
end

-- Of a closed order, only the report time can change, which its source may still correct.
local function updateClosed(order, changes, cause)
  local before = valuesOf(order)
  change(order)
  keepFirstReport(order)
  setReportedAt(order, changes.reportedAt)
  local event = describeUpdate(changes.changed, before, valuesOf(order))
  event.reason = cause.reason
  emit(order, 'updated', cause.by, given(event))
end
