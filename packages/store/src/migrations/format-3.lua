#!lua flags=allow-oom
-- One bounded step of the migration from format 2 to format 3. It runs when Redis is full, since until it has finished
-- nothing can make room.
--
-- In:  { migrating: true }.
-- Out: see `migrate` in ../lua/rules/migration.lua.

local DAY = 24 * 60 * 60 * 1000

-- The events up to this one were written by an earlier release, and say less than later ones do.
local function markLastOldEvent()
  redis.call('HSET', keys.meta, 'format3After', lastEventId(), 'format3At', queue.nowText)
end

-- Scripts read the stored policy as it is, so it must have every field. They know the default by its text.
local function addHardDeadlineLead()
  local policy, isDefault = {}, true
  for name, default in pairs(DEFAULT_AGES) do
    policy[name] = firstGiven(queue.policy[name], default)
    isDefault = isDefault and policy[name] == default
  end
  redis.call('HSET', keys.meta, 'policy', isDefault and DEFAULT_POLICY or cjson.encode(policy))
end

-- Format 2 did not note what retention deleted, but retention takes the oldest first.
local function noteOldDeletions()
  if queue.sequence > redis.call('HLEN', keys.orders) then
    local oldestKept = tonumber(redis.call('ZRANGE', keys.closed, '0', '0', 'WITHSCORES')[2]) or queue.now
    noteDeletion('deletedUpTo', oldestKept)
    noteDeletion('eventsDeletedUpTo', oldestKept)
  end
end

local keepRecordsLonger = adoptingDefault('retentionMs', 400 * DAY, 731 * DAY, '0.3.0')

-- Like `change`, but it writes no event for a rise or a missed deadline, since those would go by the age that is being
-- replaced.
local function changeQuietly(order)
  if not order.changed then
    markChanged(order)
    dropEntries(order)
  end
end

local function giveNewRank(order)
  local dueAt = order.extras.notBefore or 0
  if dueAt > agesFrom(order) or order.extras.partDone then
    -- A default deadline that counts from a later retune is still right.
    local deadline = order.deadline
    changeQuietly(order)
    setAge(order, tonumber(order.reportedAt), dueAt)
    setDeadline(order, stamp(math.max(deadline, order.deadline)))
  end
end

-- Format 2 had two fields in `whereabouts`: the recorded whereabouts under the vehicle's key, and its visit under FIELD and that.
-- A visit had no start, and counted jobs. So it has its 3 days from now, and each job counts as one with no estimate.
local function joinPlace(vehicleKey)
  local place, recorded = readPlace(vehicleKey), redis.call('HGET', keys.whereabouts, vehicleKey)
  if not place.wanted then
    place.wanted, place.mark = {}, nil
    for _, stay in ipairs(place.stays) do
      stay.since, stay.outOfTurn = queue.now, stay.outOfTurn * DEFAULT_JOB_MINUTES
    end
  end
  place.recorded, place.markFrom = recorded or place.recorded, '[' .. vehicleKey .. FIELD
  place.recordedAt = queue.now
  redis.call('HDEL', keys.whereabouts, vehicleKey)
  savePlace(vehicleKey, place)
end

-- A scan may give a field twice, or one that this pass has written, and neither does any harm.
local function joinPlaces(from)
  local cursor, page = unpack(redis.call('HSCAN', keys.whereabouts, from or '0', 'COUNT', '100'))
  for index = 1, #page, 2 do
    joinPlace((string.gsub(page[index], '^\31', '')))
  end
  redis.call('HDEL', keys.meta, 'tracksVehicles', 'tracksVisits')
  return cursor ~= '0' and cursor or nil
end

-- Format 2 routed a waiting routine order by its `visitMark`, or by a bare '=' if the visit was to a site that it is not for.
local function dropVisitMark(order)
  local mark, sites, siteKeys, skillKeys = order.extras.visitMark, demandsOf(order)
  changeQuietly(order)
  order.extras.visitMark = nil
  if order.state == 'waiting' and order.band ~= 'critical' and skillKeys ~= AWAY then
    local isForVisit = sites == '' or setOf(keyOf(sites, siteKeys))[siteInMark(mark)]
    local needed = skillsWithMark(isForVisit and mark or '=', skillKeys)
    for _, scope in ipairs(sitesOf(sites, siteKeys).scopes) do
      removeFrom(keys.routes, routeEntry(order, scope, needed, memberOf(order)))
    end
  end
end

-- A raised critical did not keep when it became one. Its latest events say, or else it counts from its report.
local function dateRaise(order)
  local event, raisedAt = readEvent(order.lastEvent), nil
  for _ = 1, 50 do
    if not event then
      return
    end
    batch.cost = batch.cost + 1
    if event.band ~= 'critical' then
      changeQuietly(order)
      order.extras.criticalAt = raisedAt
      return
    end
    event, raisedAt = readEvent(event.previous), tonumber(event.at)
  end
end

local function rewriteOpenOrders(from)
  from = from or FIRST_OPEN_ENTRY
  while from and not overBudget() do
    local entries = redis.call('ZRANGEBYLEX', keys.vehicles, from, '+', 'LIMIT', '0', RESCORE_CHUNK)
    for _, order in ipairs((ordersIn(entries, idInVehicleEntry))) do
      if order.extras.visitMark then
        dropVisitMark(order)
      end
      giveNewRank(order)
      if order.band == 'critical' and order.extras.reportedBand then
        dateRaise(order)
      end
    end
    from, batch.cost = entries[RESCORE_CHUNK] and '(' .. entries[RESCORE_CHUNK], batch.cost + #entries
    flush()
  end
  return from
end

local function markByPlace()
  return not wakePlaces() and 'begun' or nil
end

-- A sync now follows a row's report time and `notBefore`. Format 2 kept no fingerprints of them, so they are taken from the
-- row's report, or the next sync would find them changed, and undo a person's correction. It kept only a source's key.
local function adoptRow(id, last)
  local order = findOrder(id)
  if not order then
    return
  end
  local report = latestReport(order, id)
  last.reportedAt = string.format('%d', report.reportedAt)
  last.notBefore = report.notBefore and string.format('%d', report.notBefore)
  redis.call('HSET', keys.lastRows, id, cjson.encode(last))
  if id == order.id and last.source then
    change(order)
    order.extras.source = last.source
  end
end

local function adoptRows(cursor)
  repeat
    local fields
    cursor, fields = unpack(redis.call('HSCAN', keys.lastRows, cursor or '0', 'COUNT', '50'))
    for index = 1, #fields, 2 do
      adoptRow(fields[index], cjson.decode(fields[index + 1]))
    end
    batch.cost = batch.cost + #fields
    flush()
  until cursor == '0' or overBudget()
  return cursor ~= '0' and cursor or nil
end

return migrate(3, {
  markLastOldEvent, addHardDeadlineLead, noteOldDeletions, keepRecordsLonger,
  joinPlaces, rewriteOpenOrders, markByPlace, adoptRows,
})
