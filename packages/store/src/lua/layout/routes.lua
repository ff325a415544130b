-- The two keys that rank orders. Both end in the order's member:  <deadline>:<sequence>:<id>
--
-- `queue` has the member itself, scored by lane and `rankedAt`, which is `agesFrom` less any head start.
-- `routes` is ordered by bytes:  <state><scope> FIELD <band><skills> FIELD <agesFrom><member>
-- Its entries that agree up to the time are a group.
--
-- An order at the front of the escalated lane has a fixed text in place of <agesFrom>: one for a near hard deadline, and
-- one for part-done work. Both sort before every time, so it leads its group, and orders with the same text sort by
-- deadline. front.lua describes its other entries.

-- Claimed orders are few and brief, and are found through `leases` instead.
local ROUTED_STATES = { waiting = 'w', deferred = 'd', assigned = 'a', parked = 'p' }

local function memberOf(order)
  return order.deadline .. ':' .. order.sequence .. ':' .. order.id
end

local FRONT_RANKS = { ['hard-deadline'] = 0, ['part-done'] = 1 }

-- What stands for such a rank in `routes`. It is as long as a time.
local function frontStamp(rank)
  return '!' .. string.sub(stamp(rank), 2)
end

local function routeTimeOf(order)
  local extras = order.extras
  if extras.front then
    return require('layout/routes').frontStamp(FRONT_RANKS[extras.front])
  end
  return extras.agesFrom and stamp(extras.agesFrom) or order.reportedAt
end

-- Only a manual clock is early enough for a time before 1970, which would take the score out of its lane.
local function queueScoreOf(order)
  local extras = order.extras
  if order.lane ~= ESCALATED then
    return order.lane .. routeTimeOf(order)
  end
  return ESCALATED .. stamp(FRONT_RANKS[extras.front] or math.max(0, agesFrom(order) - (extras.headStart or 0)))
end

local function idInMember(member)
  return string.match(member, '^%d+:%d+:(.*)')
end

-- What the entries of one state and scope start with.
local function routeBase(state, scope)
  return ROUTED_STATES[state] .. scope .. FIELD
end

local function routeEntry(order, scope, skillKeys, member)
  return ROUTED_STATES[order.state] .. scope .. FIELD .. BAND_LETTER[order.band] .. skillKeys .. FIELD .. routeTimeOf(order) .. member
end

-- The band and skills of an entry that starts with `base`, and the prefix that its group shares.
local function decodeRouteGroup(entry, base)
  local letter, skillKeys, after = string.match(entry, '^(.)([^\31]*)\31()', #base + 1)
  return BAND_OF_LETTER[letter], skillKeys, string.sub(entry, 1, after - 1)
end

-- The length of the part of an entry that sorts it within its group, here called its place:
-- <agesFrom><deadline>:<sequence>.
local PLACE_LENGTH = 42

-- The place and id of an entry that starts with a group's `prefix`.
local function decodeRoutePlace(entry, prefix)
  local placeEnd = #prefix + PLACE_LENGTH
  return string.sub(entry, #prefix + 1, placeEnd), string.sub(entry, placeEnd + 2)
end

local function idInRouteEntry(entry)
  return string.match(entry, '^[^\31]*\31[^\31]*\31!?%d+:%d+:(.*)')
end
