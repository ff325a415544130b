-- Further entries in `routes`, for the few orders that are at the front of the escalated lane or will come to it.
--
--   h FIELD far FIELD <member>                     A routine order with a hard deadline, by that date, before it is near,
--   h FIELD near FIELD <member>                    and once it is.
--   h FIELD critical FIELD <member>                A critical with one. That makes no difference to its rank, but a plan looks for it.
--   f<scope> FIELD <band> FIELD <agesFrom><member>      A waiting order at the front, by its age, which its group no longer gives.
--
-- Time, or a new policy, can leave an order listed as far when it is near, or the reverse. The code calls that misfiled.
-- The next claim or sweep lists it afresh, as it would put back an order whose deferral has ended.

local FAR = 'h' .. FIELD .. 'far' .. FIELD

local NEAR = 'h' .. FIELD .. 'near' .. FIELD

local HARD_CRITICAL = 'h' .. FIELD .. 'critical' .. FIELD

local function frontAgesPrefix(scope, band)
  return 'f' .. scope .. FIELD .. BAND_LETTER[band] .. FIELD
end

local function visitFrontEntries(order, scopes, visit)
  local extras, member = order.extras, memberOf(order)
  if extras.hardDeadline then
    visit(keys.routes, '0', (order.band == 'critical' and HARD_CRITICAL or extras.front == 'hard-deadline' and NEAR or FAR) .. member)
  end
  for _, scope in ipairs(extras.front and order.state == 'waiting' and scopes or {}) do
    visit(keys.routes, '0', frontAgesPrefix(scope, order.band) .. stamp(agesFrom(order)) .. member)
  end
end

-- The time that follows `prefix` in the first entry that starts with it, or nil.
local function firstTimeWith(prefix)
  local rest = suffixesOf(keys.routes, prefix, '1')[1]
  return rest and tonumber(string.sub(rest, 1, 13))
end

-- When the oldest waiting order of a band that is at the front began to age, or nil.
local function oldestAtFront(scope, band)
  return firstTimeWith(frontAgesPrefix(scope, band))
end

local function nearFrom(deadline)
  return math.max(0, deadline - queue.policy.hardDeadlineLeadMs)
end

-- When the next hard deadline comes near.
local function findNextNear()
  local deadline = firstTimeWith(FAR)
  return deadline and nearFrom(deadline) or NEVER
end

-- Makes sure that a claim looks for due orders once this order's hard deadline has come near.
local function wakeWhenNear(order)
  if order.band ~= 'critical' and order.extras.front ~= 'hard-deadline' then
    queue.nextWake = math.min(queue.nextWake, nearFrom(order.deadline))
  end
end

-- The two ranges of entries that are misfiled as of a time.
local function misfiledRanges(asOf)
  local edge = stamp(asOf + queue.policy.hardDeadlineLeadMs + 1)
  return { { from = '[' .. FAR, to = '(' .. FAR .. edge }, { from = '[' .. NEAR .. edge, to = '(' .. NEAR .. LAST } }
end

local function misfiledEntries(asOf, offset, count)
  local entries = {}
  for _, range in ipairs(misfiledRanges(asOf)) do
    for _, entry in ipairs(redis.call('ZRANGEBYLEX', keys.routes, range.from, range.to, 'LIMIT', offset, count - #entries)) do
      entries[#entries + 1] = entry
    end
    offset = offset > 0 and math.max(0, offset - redis.call('ZLEXCOUNT', keys.routes, range.from, range.to)) or 0
  end
  return entries
end
