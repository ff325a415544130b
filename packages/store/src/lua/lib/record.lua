-- An order's record: all that scripts need to know of it, as one line in the `records` hash. ../../record.ts reads it too.
--
-- Its standing, which every move changes:
--   state
--   lastEvent               the head of its chain of events
--   holder, token           who holds it, or who closed it
--   time                    when its lease or deferral ends, or when it closed
--   timer                   its score in `timers`, if it has one
-- Then its facts:
--   kind                    what it shares with many others, joined by FIELD:
--     band
--     sites, siteKeys       as the caller spelt them; what they are matched by, or empty if that is their ASCII lower case
--     skillKeys             sorted
--     outOfService, breached      '1' or empty
--   lane                    the last one announced, and the one in the order's `queue` score
--   reportedAt, deadline    13 digits each
--   whereabouts             a copy of its vehicle's: empty, AWAY, or a site's key and name
--   more                    JSON of what few orders have: reportedBand, notBefore, failures, reports, previousOrderId,
--                           mechanic, mechanicKey, assignedAt, startedAt, offDuty, deferredFor, reason, resolution, note
--   vehicle, vehicleKey     as for sites
--   sequence                15 digits
--   ownDeadline             '1' or empty
--
-- The id of a merged report has the record MERGED .. the id of the order that took it in.

local MERGED = '>'
local MERGED_BYTE = 62

local AWAY = '\127'

-- Each field ends in a zero byte, which `struct` reads in under half the time that a pattern takes.
local END = '\0'

local RECORD = 'ssssssssssssssss'

local function decodeRecord(id, record)
  local state, lastEvent, holder, token, time, timer, kindText, lane, reportedAt, deadline, whereabouts, more, vehicle,
    vehicleKey, sequence, ownDeadline = struct.unpack(RECORD, record)
  local kind = kindOf(kindText)
  return {
    id = id, state = state, band = kind.band, lane = lane, reportedAt = reportedAt, deadline = deadline, sequence = sequence,
    vehicle = vehicle, vehicleKey = vehicleKey, sites = kind.siteNames, siteKeys = kind.siteKeys, skillKeys = kind.skillKeys,
    outOfService = kind.outOfService, ownDeadline = ownDeadline, breached = kind.breached, whereabouts = whereabouts,
    lastEvent = lastEvent, holder = holder, token = token, time = time, timer = timer,
    more = more == '' and {} or cjson.decode(more), record = record, changed = false,
  }
end

local function encodeRecord(order)
  return order.state .. END .. order.lastEvent .. END .. order.holder .. END .. order.token .. END .. order.time .. END
    .. order.timer .. END .. order.band .. FIELD .. order.sites .. FIELD .. order.siteKeys .. FIELD
    .. order.skillKeys .. FIELD .. order.outOfService .. FIELD .. order.breached .. END .. order.lane .. END
    .. order.reportedAt .. END .. order.deadline .. END .. order.whereabouts .. END
    .. (next(order.more) and cjson.encode(order.more) or '') .. END .. order.vehicle .. END .. order.vehicleKey .. END
    .. order.sequence .. END .. order.ownDeadline .. END
end

local function keyOf(name, key)
  return (key or '') ~= '' and key or string.lower(name)
end

local function isOpen(order)
  return order.state ~= 'completed' and order.state ~= 'cancelled'
end

local function isHeld(order)
  return order.state == 'claimed' or order.state == 'assigned'
end

-- By id: the order, the id of the order that it was merged into, or false when there is none.
local loaded = {}

local function loadOrders(ids)
  local records = getFields(keys.records, ids)
  for index = 1, #ids do
    local id, record = ids[index], records[index]
    if loaded[id] == nil then
      if record and string.byte(record) == MERGED_BYTE then
        loaded[id] = string.sub(record, 2)
      else
        loaded[id] = record and decodeRecord(id, record)
      end
    end
  end
end

local function findOrder(id)
  if loaded[id] == nil then
    loadOrders({ id })
  end
  local found = loaded[id]
  return type(found) == 'string' and findOrder(found) or found
end

local function requireOrder(id)
  return findOrder(id) or refuse('NOT_FOUND', 'there is no order ' .. id .. ': check the id and the queue', 'orderId')
end

local function requireOpen(order)
  if not isOpen(order) then
    refuse('INVALID_STATE', 'order ' .. order.id .. ' is ' .. order.state .. ': reopen it first')
  end
end

-- Adds orders to the reply as they stand now, two lines each.
local function attachOrders(ids)
  flush()
  local details, size = getFields(keys.orders, ids), #attachments
  for index = 1, #ids do
    attachments[size + 2 * index - 1] = loaded[ids[index]].record
    attachments[size + 2 * index] = details[index]
  end
  return { from = size, count = #ids }
end

-- The same for a script that changes nothing, which need not decode them. An unknown id gives two empty lines.
-- `brief` puts the id as JSON in place of the details, which may be large, and which counting does not need.
local function attachStored(ids, brief)
  local records, details, size = getFields(keys.records, ids), brief or getFields(keys.orders, ids), #attachments
  for index = 1, #ids do
    attachments[size + 2 * index - 1] = records[index] or ''
    attachments[size + 2 * index] = brief and cjson.encode(ids[index]) or details[index] or ''
  end
  return { from = size, count = #ids }
end
