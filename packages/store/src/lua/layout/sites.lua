-- Where an order may be taken: its own sites, and its vehicle's whereabouts.

-- `routes` lists an order under one or more scopes. One that names no site is under ANY_SITE. Any other is under ALL_SITES,
-- and also under '=' and the key of each of its sites.
local ANY_SITE = '-'

local ALL_SITES = '*'

local siteLists = { [''] = { keys = {}, json = '[]', scopes = { ANY_SITE } } }

local function listSites(sites, siteKeys)
  local json, ownKeys, scopes = cjson.encode(split(sites)), split(keyOf(sites, siteKeys)), { ALL_SITES }
  for index = 1, #ownKeys do
    scopes[index + 1] = '=' .. ownKeys[index]
  end
  siteLists[sites] = {
    keys = ownKeys, json = json, scopes = scopes,
    eventField = #ownKeys == 1 and 'site' or 'sites', eventValue = #ownKeys == 1 and sites or json,
  }
  return siteLists[sites]
end

-- What is derived from a list of sites, worked out once in a script.
local function sitesOf(sites, siteKeys)
  return siteLists[sites] or listSites(sites, siteKeys)
end

-- Recorded whereabouts are this for a vehicle that is away, or else a site's key and name.
local AWAY = '\127'

local function encodeWhereabouts(siteKey, site)
  return siteKey .. ITEM .. site
end

local function decodeWhereabouts(whereabouts)
  return string.match(whereabouts, '(.*)\30(.*)')
end

-- The sites and skills that a claimer must match, given where the vehicle is. AWAY is a skill that nobody has.
local function demandsOf(order)
  local whereabouts = order.whereabouts
  if whereabouts == AWAY then
    return order.sites, order.siteKeys, order.band == 'critical' and order.skillKeys or AWAY
  elseif whereabouts ~= '' and order.sites == '' then
    local siteKey, site = decodeWhereabouts(whereabouts)
    return site, siteKey, order.skillKeys
  end
  return order.sites, order.siteKeys, order.skillKeys
end
