-- Which entries an order has in which keys. They follow from its record alone: `change` removes them as they were, and
-- `store` adds them as they are, so no script edits an index itself.

local BAND_LETTER = { critical = 'a', major = 'b', minor = 'c' }

-- Claimed orders are few and brief, and are found through `leases` instead.
local ROUTED_STATES = { waiting = 'w', deferred = 'd', assigned = 'a', parked = 'p' }

-- The scope of orders that name no site, and of all those that name any. One site's scope is '=' and its key.
local ANY_SITE = '-'
local ALL_SITES = '*'

local siteLists = { [''] = { keys = {}, json = '[]', scopes = { ANY_SITE } } }

local function listSites(sites, siteKeys)
  local names = split(sites)
  local list = { keys = split(keyOf(sites, siteKeys)), json = cjson.encode(names), scopes = { ALL_SITES } }
  list.eventField, list.eventValue = #names == 1 and 'site' or 'sites', #names == 1 and sites or list.json
  for index, key in ipairs(list.keys) do
    list.scopes[index + 1] = '=' .. key
  end
  siteLists[sites] = list
  return list
end

-- What is derived from a list of sites, worked out once in a script.
local function sitesOf(sites, siteKeys)
  return siteLists[sites] or listSites(sites, siteKeys)
end

-- The sites and skills that a claimer must match, given where the vehicle is. AWAY is a skill that nobody has.
local function demandsOf(order)
  local whereabouts = order.whereabouts
  if whereabouts == AWAY then
    return order.sites, order.siteKeys, order.band == 'critical' and order.skillKeys or AWAY
  elseif whereabouts ~= '' and order.sites == '' then
    local siteKey, site = string.match(whereabouts, '(.*)\30(.*)')
    return site, siteKey, order.skillKeys
  end
  return order.sites, order.siteKeys, order.skillKeys
end

-- In `leases` and `due`, criticals sort first.
local function wakeScore(order)
  return (order.band == 'critical' and '0' or '1') .. order.time
end

local function dropEntry(key, _, member)
  removeFrom(key, member)
end

-- Calls `visit(key, score, member)` for each entry that follows an open order's state, and counts it by `sign`.
local function visitEntries(order, visit, sign)
  local state, id, band, more = order.state, order.id, order.band, order.more
  local sites, siteKeys, skills = demandsOf(order)
  local scopes = sitesOf(sites, siteKeys).scopes
  local stateLetter = ROUTED_STATES[state]
  if stateLetter then
    local member = order.deadline .. ':' .. order.sequence .. ':' .. id
    for index = 1, #scopes do
      visit(keys.routes, '0',
        stateLetter .. scopes[index] .. FIELD .. BAND_LETTER[band] .. skills .. FIELD .. order.reportedAt .. member)
    end
    if state == 'waiting' then
      visit(keys.queue, order.lane .. order.reportedAt, member)
    end
  end
  if state == 'assigned' then
    visit(keys.jobs, '0', more.mechanicKey .. FIELD .. id)
    batch.workloads[more.mechanicKey] = (batch.workloads[more.mechanicKey] or 0) + sign
  elseif order.time ~= '' then
    visit(state == 'claimed' and keys.leases or keys.due, wakeScore(order), id)
  end
  if order.timer ~= '' then
    visit(keys.timers, order.timer, id)
  end
  if order.breached ~= '' then
    visit(keys.breaches, order.deadline, id)
  end
  local stuck = band == 'critical' and (more.failures or 0) >= MAX_FAILURES and '1' or ''
  local tally = state .. FIELD .. band .. FIELD .. sites .. FIELD .. siteKeys .. FIELD .. skills .. FIELD
    .. order.outOfService .. FIELD .. order.breached .. FIELD .. stuck
  batch.tallies[tally] = (batch.tallies[tally] or 0) + sign
  batch.cost = batch.cost + (3 + #scopes) / 2
end

-- The public `counts`, summed from the finer private tallies.
local function countsOf(tallies)
  local counts = {}
  for tally, difference in pairs(tallies) do
    if difference ~= 0 then
      local state, band, sites, siteKeys = string.match(tally, '^(%a+)\31(%a+)\31([^\31]*)\31([^\31]*)')
      local total = state .. ':' .. band
      counts[total] = (counts[total] or 0) + difference
      for _, siteKey in ipairs(sitesOf(sites, siteKeys).keys) do
        local field = total .. ':' .. siteKey
        counts[field] = (counts[field] or 0) + difference
      end
    end
  end
  return counts
end

-- With the band in it, a vehicle's criticals come first.
local function vehicleEntry(order)
  return keyOf(order.vehicle, order.vehicleKey) .. FIELD .. BAND_LETTER[order.band] .. order.id
end

-- The ids of a vehicle's open orders, worst band first.
local function openOrdersOf(vehicleKey, count)
  local ids = suffixesOf(keys.vehicles, vehicleKey .. FIELD, count)
  for index, entry in ipairs(ids) do
    ids[index] = string.sub(entry, 2)
  end
  return ids
end

local function countOpenOrdersOf(vehicleKey)
  return redis.call('ZLEXCOUNT', keys.vehicles, '[' .. vehicleKey .. FIELD, '(' .. vehicleKey .. FIELD .. LAST)
end

local function statusJson(vehicle, sitesJson, state, band, outOfService, holderJson)
  return '{"vehicle":' .. cjson.encode(vehicle) .. ',"sites":' .. sitesJson .. ',"state":"' .. state .. '","band":"' .. band
    .. (outOfService == '' and '","outOfService":false,"holder":' or '","outOfService":true,"holder":') .. holderJson .. '}'
end

local function statusOf(order)
  return statusJson(order.vehicle, sitesOf(order.sites, order.siteKeys).json, order.state, order.band, order.outOfService,
    order.holder == '' and 'null' or cjson.encode(order.holder))
end

-- Gathers the writes for a changed order. Its vehicle entry outlasts its states, so it is written only when the order is
-- marked `refile`.
local function store(order)
  local id, open = order.id, isOpen(order)
  order.timer = open and timerOf(order) or ''
  order.changed, order.record = false, encodeRecord(order)
  setField(keys.records, id, order.record)
  if order.details then
    setField(keys.orders, id, order.details)
    order.details = nil
  end
  if not open then
    return
  end
  visitEntries(order, addTo, 1)
  setField(keys.status, id, statusOf(order))
  if order.refile then
    order.refile = false
    addTo(keys.vehicles, '0', vehicleEntry(order))
  end
end
