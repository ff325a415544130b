-- Where a vehicle is. All that is known of that is called its place, which is JSON in `whereabouts`, under FIELD and its
-- key:
--   recorded     what a person last said: AWAY, or a site; see sites.lua
--   recordedAt   when they said it
--   vehicle      its name, as they gave it
--   awayUntil    when AWAY ends by itself
--   idleSince    since when a recorded arrival has kept another site waiting, with no work on the vehicle where it is
--   hasLapsed    that has gone on too long, so the arrival has been dropped, and no event has said so yet
--   stays        one for each site that has a job on it or has just had one, in order of arrival:
--     site, siteKey
--     since      when that visit began
--     jobs       how many jobs that site has on it, counted by the time at which each will go back to the queue
--     leftAt     when the last job left its mechanic
--     outOfTurn  the minutes of work that have gone ahead of their turn because the vehicle was there
--     gone       the vehicle is known to have left
--   wanted       how many routine orders wait for it, counted by `wantOf`
--   begun        how many orders are begun and unfinished, counted by the keys of the sites that may finish them
--   markedFor    the answer of `whereIs` when this was saved, on which its open orders' marks are based; see marks.lua
--   markFrom     while they are still being marked, where in `vehicles` to go on
--   timer        its score in `visitTimers`, which is when its orders must next be marked anew

local function stayAt(place, siteKey)
  for index, stay in ipairs(place.stays) do
    if stay.siteKey == siteKey then
      return stay, index
    end
  end
end

-- When the site's last job on the vehicle ended, or will go back to the queue at the end of its mechanic's duty.
local function lastJobEnd(stay)
  local latest = stay.leftAt
  for time in pairs(stay.jobs) do
    latest = math.max(latest, tonumber(time))
  end
  return latest
end

local function hasJob(stay)
  return lastJobEnd(stay) > queue.now
end

-- The stay of the first site that has a job on the vehicle, or else of the last that had one. If someone has recorded it at
-- a site, `recordedAt` is that site's key, and no other site counts.
local function latestStay(place, recordedAt)
  local latest
  for _, stay in ipairs(place.stays) do
    if not stay.gone and stay.siteKey == (recordedAt or stay.siteKey) then
      if hasJob(stay) then
        return stay
      end
      latest = (not latest or lastJobEnd(stay) >= lastJobEnd(latest)) and stay or latest
    end
  end
  return latest
end

local function wantOf(order)
  return keyOf(order.sites, order.siteKeys) .. FIELD .. order.band .. FIELD .. order.skillKeys
end

-- Whether an order that is not for this site waits. Any `test` must pass its sites' keys, its band and its skills' keys.
local function isWantedElsewhere(place, siteKey, test)
  for want in pairs(place.wanted) do
    local siteKeys, band, skillKeys = string.match(want, '(.*)\31(.*)\31(.*)')
    if not setOf(siteKeys)[siteKey] and (not test or test(siteKeys, band, skillKeys)) then
      return true
    end
  end
  return false
end

-- Whether a visit has lasted so long that it must give way to another site.
local function mustYield(place, stay)
  local limit = stay.since + LONGEST_VISIT
  return limit <= queue.now and limit < lastJobEnd(stay) + VISIT_LINGERS
    and isWantedElsewhere(place, stay.siteKey, couldUseTurn)
end

-- The site that has the vehicle, and then every other that has a job on it; nil if there is no other.
local function clashAt(place, site, siteKey)
  local sites = { site }
  for _, stay in ipairs(place.stays) do
    sites[#sites + 1] = stay.siteKey ~= siteKey and hasJob(stay) and stay.site or nil
  end
  return sites[2] and table.concat(sites, ITEM)
end

-- Where the vehicle is now, and the stay that this rests on, if any. A field that does not apply is absent.
--   whereabouts     as recorded
--   site, siteKey   where it is, by a recorded arrival or a visit
--   minutesLeft     on a visit, how much more work may go out of turn
--   yieldedBy       the key of a site whose visit has had to end. It has the vehicle only until its job in hand is done.
--   clash           see `clashAt`
local function whereIs(place)
  local where = { whereabouts = place.recorded }
  where.siteKey, where.site = decodeWhereabouts(place.recorded or '')
  local stay = latestStay(place, where.siteKey)
  local idleFor = stay and queue.now - lastJobEnd(stay)
  if stay and not where.siteKey and idleFor < LONGEST_TURN and mustYield(place, stay) then
    where.yieldedBy = stay.siteKey
  end
  if stay and idleFor < (where.yieldedBy and 0 or VISIT_LINGERS) then
    where.site, where.siteKey, where.minutesLeft = where.site or stay.site, stay.siteKey, MOST_OUT_OF_TURN - stay.outOfTurn
  end
  where.clash = where.siteKey and clashAt(place, where.site, where.siteKey)
  return where, (where.minutesLeft or where.yieldedBy) and stay
end

local function hasBegunWork(place, siteKey)
  for siteKeys in pairs(place.begun or {}) do
    if siteKeys == '' or setOf(siteKeys)[siteKey] then
      return true
    end
  end
  return false
end

-- A departure that nobody recorded must not starve the other sites. But a truck with unfinished work may be in pieces, so its
-- arrival stands.
local function catchUpArrival(place)
  local siteKey = decodeWhereabouts(place.recorded)
  if not (siteKey and isWantedElsewhere(place, siteKey)) or hasBegunWork(place, siteKey) then
    place.idleSince = nil
    return
  end
  local stay = stayAt(place, siteKey)
  place.idleSince = math.min(queue.now, math.max(place.idleSince or queue.now, stay and lastJobEnd(stay) or 0))
  if place.idleSince + LONGEST_IDLE_ARRIVAL <= queue.now then
    place.recorded, place.idleSince, place.hasLapsed = nil, nil, true
  end
end

-- Drops an absence, an arrival and any stays that are over. Otherwise a later job could revive one, and the result would
-- depend on when the place was last saved.
local function catchUpPlace(place)
  if (place.awayUntil or NEVER) <= queue.now then
    place.recorded, place.awayUntil = nil, nil
  elseif place.recorded then
    catchUpArrival(place)
  end
  -- A time lies ahead only when a step forward of the clock has been undone.
  for _, stay in ipairs(place.stays) do
    stay.since, stay.leftAt = math.min(stay.since, queue.now), math.min(stay.leftAt, queue.now)
  end
  local stays, where, current = {}, whereIs(place)
  for _, stay in ipairs(place.stays) do
    stay.gone = stay.gone or stay ~= current and not hasJob(stay) or nil
    stays[#stays + 1] = (stay == current or next(stay.jobs)) and stay or nil
  end
  place.stays = stays
  return where, current
end

local function readPlace(vehicleKey)
  local json = redis.call('HGET', keys.whereabouts, FIELD .. vehicleKey)
  return json and cjson.decode(json) or { stays = {}, wanted = {} }, json
end

-- By vehicle key: every place that the script has read. Those that `flush` must save are in `batch.places`.
local placesRead = {}

local function placeOf(vehicleKey)
  if not placesRead[vehicleKey] then
    local place, isStored = readPlace(vehicleKey)
    placesRead[vehicleKey] = place
    if isStored then
      catchUpPlace(place)
    end
  end
  return placesRead[vehicleKey]
end

local function whereaboutsOf(vehicleKey)
  return placeOf(vehicleKey).recorded or ''
end

local function addCount(counts, name, sign)
  local count = (counts[name] or 0) + sign
  counts[name] = count > 0 and count or nil
end

local function beginStay(place, job)
  local stay = { site = job.extras.takenAt, siteKey = job.extras.siteKey, since = queue.now, jobs = {}, leftAt = 0, outOfTurn = 0 }
  table.insert(place.stays, stay)
  return stay
end

-- An order that is claimed or pausing is about to be given out, and so still waits for its vehicle.
local function wantsVehicle(order)
  return (order.state == 'waiting' or order.state == 'claimed' or isPause(order)) and order.band ~= 'critical' and order.sites ~= ''
end

-- Adds `sign`, which is 1 or -1, to the vehicle's counts: for an assigned order, the jobs that its site has on the vehicle;
-- for a routine order that waits, `wanted`; and for one that is unfinished, `begun`.
local function countInPlace(order, sign)
  local vehicleKey = vehicleKeyOf(order)
  local place = placeOf(vehicleKey)
  batch.places[vehicleKey] = place
  if order.state == 'assigned' and order.extras.siteKey then
    local stay, time = stayAt(place, order.extras.siteKey) or beginStay(place, order), tonumber(order.time) or NEVER
    addCount(stay.jobs, stamp(time), sign)
    stay.leftAt = sign < 0 and math.max(stay.leftAt, math.min(queue.now, time)) or stay.leftAt
  elseif wantsVehicle(order) then
    addCount(place.wanted, wantOf(order), sign)
  end
  if order.extras.partDone or order.extras.startedAt then
    place.begun = place.begun or {}
    addCount(place.begun, order.state == 'assigned' and order.extras.siteKey or keyOf(order.sites, order.siteKeys), sign)
  end
end

-- When time alone will next change where the vehicle is, or NEVER. A job that is due to go back is left out, because
-- putting it back saves the place anyway.
local function nextChangeOfPlace(place, where, stay)
  local time = place.awayUntil or place.idleSince and place.idleSince + LONGEST_IDLE_ARRIVAL or NEVER
  if stay and not hasJob(stay) then
    time = math.min(time, lastJobEnd(stay) + (where.yieldedBy and LONGEST_TURN or VISIT_LINGERS))
  end
  if stay and isWantedElsewhere(place, stay.siteKey) then
    local limit = stay.since + LONGEST_VISIT
    time = math.min(time, limit > queue.now and limit or queue.now + TURN_RECHECK)
  end
  return time
end

local function isSameWhere(one, other)
  return one.whereabouts == other.whereabouts and one.siteKey == other.siteKey and one.minutesLeft == other.minutesLeft
    and one.yieldedBy == other.yieldedBy and one.clash == other.clash
end

local function savePlace(vehicleKey, place)
  local where, stay = catchUpPlace(place)
  if not isSameWhere(where, place.markedFor or {}) then
    place.markedFor, place.markFrom = next(where) and where or nil, '[' .. vehicleKey .. FIELD
  end
  local timer = place.markFrom and queue.now or nextChangeOfPlace(place, where, stay)
  if timer < NEVER then
    redis.call('ZADD', keys.visitTimers, stamp(timer), vehicleKey)
  else
    redis.call('ZREM', keys.visitTimers, vehicleKey)
  end
  place.timer, queue.nextWake = timer < NEVER and timer or nil, math.min(queue.nextWake, timer)
  if place.timer or place.markedFor or #place.stays > 0 then
    redis.call('HSET', keys.whereabouts, FIELD .. vehicleKey, cjson.encode(place))
  else
    redis.call('HDEL', keys.whereabouts, FIELD .. vehicleKey)
  end
  if not queue.tracksPlaces then
    queue.tracksPlaces = true
    redis.call('HSET', keys.meta, 'tracksPlaces', '1')
  end
  queue.changed, batch.places[vehicleKey] = true, nil
end
