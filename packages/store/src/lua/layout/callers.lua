-- What an HTTP caller may see and change, if its token is for some sites or one mechanic. For any other caller, each check
-- passes without a read.

-- The search for who took an order goes no further back than this.
local MOST_EVENTS_BACK = 200

local function takerOf(order)
  local event = readEvent(order.lastEvent)
  for _ = 1, MOST_EVENTS_BACK do
    if not event or event.type == 'claimed' or event.type == 'assigned' then
      return event and event.by
    end
    event = readEvent(event.previous)
  end
end

-- Whether one of the caller's sites may take the order.
local function isForCaller(order)
  local siteKeys = (isOpen(order) and sitesOf(demandsOf(order)) or sitesOf(order.sites, order.siteKeys)).keys
  for _, siteKey in ipairs(siteKeys) do
    if isOwnSite(siteKey) then
      return true
    end
  end
  return #siteKeys == 0
end

-- The site of whoever has the order, or completed it, where that is known.
local function takerSiteOf(order)
  local extras = order.extras
  local mechanic = extras.mechanic and findMechanic(keyOf(extras.mechanic, extras.mechanicKey))
  return mechanic and mechanic.siteKey or extras.siteKey
end

-- A site keeps sight of work that it has taken, even when the vehicle moves on or the order is sent elsewhere.
local function isInSight(order)
  if isForCaller(order) then
    return true
  end
  local siteKey = takerSiteOf(order)
  if siteKey then
    return isOwnSite(siteKey)
  end
  return isTaken(order) and takerOf(order) == caller.name
end

local function isWithAnotherSite(order)
  local siteKey = caller.sites and order.state == 'assigned' and takerSiteOf(order)
  return siteKey and not isOwnSite(siteKey)
end

-- An order that several sites share stops being this one's to change once another's mechanic has it.
local function requireNotElsewhere(order)
  if isWithAnotherSite(order) then
    refuse('orderWithOtherSite', { id = order.id })
  end
end

-- A digest of what a person decides by, which notes and aging leave alone. ../../record.ts works out the same.
local function versionOf(order)
  local extras = order.extras
  return string.sub(redis.sha1hex(table.concat({
    order.state, order.holder, order.band, order.outOfService, order.deadline .. (extras.hardDeadline and '!' or ''),
    order.state == 'deferred' and order.time or '',
    extras.startedAt and '1' or '', extras.reason or '', (extras.reports or 1) + (extras.withdrawals or 0),
    redis.call('HGET', keys.orders, order.id),
  }, FIELD)), 1, 16)
end

local function requireAsSeen(order)
  if not caller.versions[versionOf(order)] then
    refuse('orderChanged', { id = order.id, state = order.state, holder = isTaken(order) and order.holder })
  end
end

-- A site may move an order among its own, but neither send it to another nor take it from one.
local function requireOwnSites(sites, siteKeys)
  local own = sites ~= ''
  for _, siteKey in ipairs(sitesOf(sites, siteKeys).keys) do
    own = own and isOwnSite(siteKey)
  end
  if caller.sites and not own then
    refuse('sitesBeyondOwn', { caller = caller.name })
  end
end
