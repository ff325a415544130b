-- Which entries an order has in which keys. They follow from its record alone: `change` removes them as they were, and
-- `flush` adds them as they are, so no script edits an index itself.

local function dropEntry(key, _, member)
  removeFrom(key, member)
end

-- Calls `visit(key, score, member)` for each index entry that the order has in its present state. For an open order it also
-- adds `sign`, which is 1 or -1, to the counts that include it.
local function visitEntries(order, visit, sign)
  local state, id, mark = order.state, order.id, order.extras.mark
  if not isOpen(order) then
    return visit(keys.closed, order.time, id)
  end
  local sites, siteKeys, skillKeys = demandsOf(order)
  local scopes = sitesOf(sites, siteKeys).scopes
  if ROUTED_STATES[state] then
    local member = memberOf(order)
    local needed = mark and require('layout/marks').skillsWithMark(mark, skillKeys) or skillKeys
    for index = 1, #scopes do
      visit(keys.routes, '0', routeEntry(order, scopes[index], needed, member))
    end
    if state == 'waiting' then
      visit(keys.queue, queueScoreOf(order), member)
    end
  end
  if order.extras.front or order.extras.hardDeadline then
    require('layout/front').visitFrontEntries(order, scopes, visit)
  end
  if state == 'assigned' then
    local mechanicKey = order.extras.mechanicKey
    visit(keys.jobs, '0', require('layout/mechanics').jobEntry(order))
    batch.workloads[mechanicKey] = (batch.workloads[mechanicKey] or 0) + sign
  end
  if mark or state == 'assigned' and order.extras.siteKey then
    require('layout/places').countInPlace(order, sign)
    if order.extras.markedAt then
      visit(keys.routes, '0', require('layout/marks').elsewhereEntry(order))
    end
  end
  if order.time ~= '' then
    visit(state == 'claimed' and keys.leases or keys.due, wakeScoreOf(order), id)
  end
  if order.timer ~= '' then
    visit(keys.timers, order.timer, id)
  end
  if order.breached ~= '' then
    visit(keys.breaches, order.deadline, id)
  end
  local tally = tallyOf(order, sites, siteKeys, skillKeys)
  batch.tallies[tally] = (batch.tallies[tally] or 0) + sign
  batch.cost = batch.cost + (3 + #scopes) / 2
end

-- An open order's value in `status`.
local function statusOf(order)
  return '{"vehicle":' .. cjson.encode(order.vehicle) .. ',"sites":' .. sitesOf(order.sites, order.siteKeys).json
    .. ',"state":"' .. order.state .. '","band":"' .. order.band
    .. '","outOfService":' .. (order.outOfService == '' and 'false' or 'true')
    .. ',"reportedAt":' .. string.match(order.reportedAt, '^0*(%d+)')
    .. (order.extras.agesFrom and string.format(',"agesFrom":%d', order.extras.agesFrom) or '')
    .. (order.extras.hardDeadline and ',"hardDeadline":true' or '')
    .. ',"holder":' .. (order.holder == '' and 'null' or cjson.encode(order.holder)) .. '}'
end

-- Removes an order's entries before it changes. The one in `vehicles` seldom changes, so it is only remembered here, and
-- `gatherWrites` replaces it if need be.
local function dropEntries(order)
  visitEntries(order, dropEntry, -1)
  order.filedAs = vehicleEntry(order)
end

local function refile(order, entry)
  if order.filedAs then
    removeFrom(keys.vehicles, order.filedAs)
  end
  addTo(keys.vehicles, '0', entry)
end

-- Gathers the writes for a changed order.
local function gatherWrites(order)
  local id, open, entry = order.id, isOpen(order), vehicleEntry(order)
  if entry ~= order.filedAs then
    refile(order, entry)
  end
  -- An order that is new, reopened or moved to another vehicle may now be on one whose location is known.
  if queue.tracksPlaces and (order.extras.mark or open and entry ~= order.filedAs) then
    require('layout/marks').followPlace(order)
  end
  if open then
    order.extras.headStart = not order.extras.front and headStartAt(order.band, queue.now - agesFrom(order)) or nil
    if order.extras.hardDeadline then
      require('layout/front').wakeWhenNear(order)
    end
  end
  order.timer = open and timerOf(order) or ''
  order.changed, order.record = false, encodeRecord(order)
  setField(keys.records, id, order.record)
  if order.details then
    setField(keys.orders, id, order.details)
    order.details = nil
  end
  visitEntries(order, addTo, 1)
  if open then
    setField(keys.status, id, statusOf(order))
  else
    removeFrom(keys.status, id)
  end
end

-- Deletes a closed order that this script has not changed, with its entries.
local function deleteRecord(order)
  redis.call('HDEL', keys.records, order.id)
  redis.call('HDEL', keys.orders, order.id)
  redis.call('ZREM', keys.closed, order.id)
  redis.call('ZREM', keys.vehicles, vehicleEntry(order))
end

-- Writes all that is gathered. Removals go first, so an entry that was removed and added again stays.
local function flush()
  local orders = batch.orders
  if #orders == 0 then
    return
  end
  for index = 1, #orders do
    gatherWrites(orders[index])
  end
  addCounts(keys.tallies, batch.tallies)
  addCounts(keys.counts, countsOf(batch.tallies))
  addCounts(keys.workloads, batch.workloads)
  for key, members in pairs(batch.removed) do
    local isHash = key == keys.status or key == keys.tallies or key == keys.counts or key == keys.workloads
    callWith(isHash and 'HDEL' or 'ZREM', key, members)
  end
  for key, scored in pairs(batch.added) do
    callWith('ZADD', key, scored)
  end
  for key, fields in pairs(batch.set) do
    callWith('HSET', key, fields)
  end
  for vehicleKey, place in pairs(batch.places) do
    require('layout/places').savePlace(vehicleKey, place)
  end
  batch.orders, batch.removed, batch.added, batch.set, batch.tallies, batch.workloads = {}, {}, {}, {}, {}, {}
  batch.requeued, queue.changed = false, true
end
