-- The event stream. Each of an order's events names the one before it, so its history is read without a scan.

-- An event's `by` when only the passing of time caused it.
local CLOCK = 'clock'

local function appendEvent(order, eventType, by, ...)
  local sites = sitesOf(demandsOf(order))
  if sites.eventField then
    order.lastEvent = redis.call('XADD', keys.events, '*', 'type', eventType, 'orderId', order.id, 'at', queue.nowText,
      'by', by, 'vehicle', order.vehicle, sites.eventField, sites.eventValue, 'band', order.band,
      'lane', LANE_NAMES[order.lane], 'state', order.state, 'previous', order.lastEvent, ...)
  else
    order.lastEvent = redis.call('XADD', keys.events, '*', 'type', eventType, 'orderId', order.id, 'at', queue.nowText,
      'by', by, 'vehicle', order.vehicle, 'band', order.band,
      'lane', LANE_NAMES[order.lane], 'state', order.state, 'previous', order.lastEvent, ...)
  end
end

-- Writes an event with the order as it now stands. What follows `by` are pairs of name and value.
local function emit(order, eventType, by, ...)
  local extras, source = order.extras, by ~= CLOCK and call.input.source
  if source or extras.deferredFor or extras.agesFrom or extras.hardDeadline or extras.partDone then
    appendEvent(order, eventType, by, require('layout/circumstances').withCircumstances(order, source, ...))
  else
    appendEvent(order, eventType, by, ...)
  end
end

-- A table's names and values in turn, as XADD takes them, leaving out those that are nil or false.
local function given(fields)
  local pairsGiven = {}
  for name, value in pairs(fields) do
    if value then
      pairsGiven[#pairsGiven + 1] = name
      pairsGiven[#pairsGiven + 1] = tostring(value)
    end
  end
  return unpack(pairsGiven)
end

-- Writes an event about the roster or a vehicle. It belongs to no order, so retention finds it through `notices`.
local function emitNotice(eventType, by, fields)
  local id = redis.call('XADD', keys.events, '*', 'type', eventType, 'at', queue.nowText, 'by', by, given(fields))
  redis.call('ZADD', keys.notices, queue.nowText, id)
  queue.changed = true
end

-- An event's fields by name, with its `id`; nil if it is gone.
local function readEvent(id)
  local entry = id ~= '' and redis.call('XRANGE', keys.events, id, id)[1]
  if not entry then
    return nil
  end
  local event, fields = { id = id }, entry[2]
  for index = 1, #fields, 2 do
    event[fields[index]] = fields[index + 1]
  end
  return event
end

-- What reading an event costs of a script's budget. A note or an update can be long.
local function weightOf(event)
  local bytes = 0
  for _, value in pairs(event) do
    bytes = bytes + #value
  end
  return 1 + math.floor(bytes / 2000)
end

local function lastEventId()
  local entry = redis.call('XREVRANGE', keys.events, '+', '-', 'COUNT', '1')[1]
  return entry and entry[1] or '0-0'
end

-- The fields that say who lost the order and why. Call it before the move.
local function causeOf(order, step, override)
  return {
    reason = step.reason, mechanic = order.extras.mechanic, override = override, from = override and order.holder,
  }
end
