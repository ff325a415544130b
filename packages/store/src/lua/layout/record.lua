-- An order's record: all that scripts need to know of it, as one line in the `records` hash. ../../record.ts reads it too.
--
--   state
--   lastEvent               the id of its latest event
--   holder, token           who has taken it, or who closed it
--   time                    when its lease or deferral ends, when its job goes back to the queue, or when it closed
--   timer                   its score in `timers`, if it has one
--   traits                  these six, joined by FIELD:
--     band
--     sites, siteKeys       as the caller spelt them; what they are matched by, or empty if that is their ASCII lower case
--     skillKeys             sorted
--     outOfService, breached      '1' or empty
--   lane                    the last one announced, and the one in the order's `queue` score
--   reportedAt, deadline    13 digits each
--   whereabouts             a copy of its vehicle's: empty, AWAY, or a site's key and name
--   extras                  JSON of what only some orders have. It is stored as it is, so a new field needs no code here.
--   vehicle, vehicleKey     as for sites
--   sequence                15 digits
--   ownDeadline             '1' or empty

-- Each field ends in a zero byte, which `struct` reads in under half the time that a pattern takes.
local END = '\0'

local function decodeRecord(id, record)
  local state, lastEvent, holder, token, time, timer, traits, lane, reportedAt, deadline, whereabouts, extras, vehicle,
    vehicleKey, sequence, ownDeadline = struct.unpack('ssssssssssssssss', record)
  local band, sites, siteKeys, skillKeys, outOfService, breached =
    string.match(traits, '^(%a+)\31([^\31]*)\31([^\31]*)\31([^\31]*)\31(1?)\31(1?)')
  return {
    id = id, state = state, band = band, lane = lane, reportedAt = reportedAt, deadline = deadline, sequence = sequence,
    vehicle = vehicle, vehicleKey = vehicleKey, sites = sites, siteKeys = siteKeys, skillKeys = skillKeys,
    outOfService = outOfService, ownDeadline = ownDeadline, breached = breached, whereabouts = whereabouts,
    lastEvent = lastEvent, holder = holder, token = token, time = time, timer = timer,
    extras = extras == '' and {} or cjson.decode(extras), record = record, changed = false,
  }
end

-- One field alone, for a reader that passes over most of the orders that it looks at.
local function reportTimeIn(record)
  return tonumber(string.match(record, '^%Z*%z%Z*%z%Z*%z%Z*%z%Z*%z%Z*%z%Z*%z%Z*%z(%d+)'))
end

local function encodeRecord(order)
  return order.state .. END .. order.lastEvent .. END .. order.holder .. END .. order.token .. END .. order.time .. END
    .. order.timer .. END .. order.band .. FIELD .. order.sites .. FIELD .. order.siteKeys .. FIELD
    .. order.skillKeys .. FIELD .. order.outOfService .. FIELD .. order.breached .. END .. order.lane .. END
    .. order.reportedAt .. END .. order.deadline .. END .. order.whereabouts .. END
    .. (next(order.extras) and cjson.encode(order.extras) or '') .. END .. order.vehicle .. END .. order.vehicleKey .. END
    .. order.sequence .. END .. order.ownDeadline .. END
end

-- The id of a merged report has, as its record, this sign and the id of the order that took it in.
local MERGED = '>'

local MERGED_BYTE = 62

local function vehicleKeyOf(order)
  return keyOf(order.vehicle, order.vehicleKey)
end

local function isOpen(order)
  return order.state ~= 'completed' and order.state ~= 'cancelled'
end

-- Whether a process or a mechanic has it.
local function isTaken(order)
  return order.state == 'claimed' or order.state == 'assigned'
end
