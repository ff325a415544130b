-- While anything is known of where a vehicle is, each of its open orders has `extras.mark`, which says which site may take
-- it. In `routes` the mark is written as one more required skill, beginning with AWAY. So another site's search skips those
-- orders as it skips any skill that it lacks, and never has to look the vehicle up.

-- Each of these two is followed by the key of the site that has the vehicle, and only that site may take the order.
-- FINISHING lets it go ahead of its turn, to get it done during this visit. IN_TURN leaves it at its usual rank.
local FINISHING = '+'

local IN_TURN = '='

-- Likewise, for a critical. Anyone may claim it, but assignment prefers that site; see ../rules/criticals.lua.
local PREFERRED = '!'

-- Nobody may take these: the vehicle is at a site that the order is not for, or it is another site's turn.
local ELSEWHERE = '-'

local YIELDED = '/'

-- These two add no skill in `routes`. CLASHING is on a job whose vehicle two sites have at once, and UNAFFECTED is on an
-- order for which the vehicle's location makes no difference.
local CLASHING = '?'

local UNAFFECTED = '~'

local function signOf(mark)
  return string.sub(mark, 1, 1)
end

local function siteInMark(mark)
  return string.sub(mark, 2)
end

local function isForSite(order, siteKey)
  return order.sites == '' or setOf(keyOf(order.sites, order.siteKeys))[siteKey]
end

-- The mark that stops anyone from taking a waiting order, if there is one. `demandsOf` deals with a vehicle that is away.
local function obstacleTo(order, where)
  if order.band == 'critical' or where.whereabouts == AWAY then
    return nil
  elseif where.siteKey and not isForSite(order, where.siteKey) then
    return ELSEWHERE
  end
  return where.yieldedBy and isForSite(order, where.yieldedBy) and YIELDED or nil
end

local function minutesOutOfTurn(order)
  return minutesLeft(order) or DEFAULT_JOB_MINUTES
end

local function waitingMarkOf(order, where)
  local siteKey, isCritical = where.siteKey, order.band == 'critical'
  if not siteKey or not isForSite(order, siteKey) or where.whereabouts == AWAY and not isCritical then
    return UNAFFECTED
  elseif not isCritical and where.minutesLeft and minutesOutOfTurn(order) <= where.minutesLeft then
    return FINISHING .. siteKey
  end
  -- Most orders are for the one site anyway, and then stay in their usual group.
  local isOnlyForSite = order.sites == '' and decodeWhereabouts(where.whereabouts or '') or keyOf(order.sites, order.siteKeys) == siteKey
  return isOnlyForSite and UNAFFECTED or (isCritical and PREFERRED or IN_TURN) .. siteKey
end

-- `where` is as `whereIs` gives it, or nil when nothing is known.
local function markOf(order, where)
  if not where or not isOpen(order) then
    return nil
  elseif order.state == 'waiting' then
    return obstacleTo(order, where) or waitingMarkOf(order, where)
  end
  return where.clash and order.state == 'assigned' and order.extras.siteKey and CLASHING or UNAFFECTED
end

-- Updates a changed order's mark, and its copy of the whereabouts, from where its vehicle is.
local function followPlace(order)
  local extras, where = order.extras, placeOf(vehicleKeyOf(order)).markedFor
  local mark = markOf(order, where)
  if mark == ELSEWHERE or mark == CLASHING then
    extras.markedAt = math.min(queue.now, mark == extras.mark and extras.markedAt or NEVER)
  else
    extras.markedAt = nil
  end
  extras.mark, order.whereabouts = mark, where and where.whereabouts or ''
end

-- The skills under which a marked order is listed in `routes`.
local function skillsWithMark(mark, skillKeys)
  if mark == UNAFFECTED or mark == CLASHING then
    return skillKeys
  end
  return AWAY .. mark .. (skillKeys == '' and '' or ITEM .. skillKeys)
end

-- Undoes `skillsWithMark`: returns the mark, if there is one, and the real skills.
local function splitMark(needed)
  local mark, skillKeys = string.match(needed, '^\127([^\30]+)\30?(.*)')
  return mark, skillKeys or needed
end

-- Whether a skill is a mark that lets one of a set of sites take an order. With no set, any site counts.
local function isMarkFor(skill, siteKeys)
  local sign, siteKey = string.match(skill, '^\127(.)(.+)')
  return sign and (sign == PREFERRED or not siteKeys or siteKeys[siteKey])
end

-- `routes` also lists the orders marked ELSEWHERE or CLASHING, by when they will need a person:
--   e FIELD FIELD <time><member>
local ELSEWHERE_BASE = 'e\31\31'

local function elsewhereEntry(order)
  local extras = order.extras
  return ELSEWHERE_BASE .. stamp(extras.markedAt + (extras.mark == ELSEWHERE and LONGEST_VISIT or 0)) .. memberOf(order)
end

-- A page of the entries whose orders need a person now.
local function entriesElsewhere(after, count)
  return redis.call('ZRANGEBYLEX', keys.routes, after and '(' .. after or '[' .. ELSEWHERE_BASE,
    '(' .. ELSEWHERE_BASE .. queue.nowText .. LAST, 'LIMIT', '0', count)
end
