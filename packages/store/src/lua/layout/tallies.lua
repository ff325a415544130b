-- `tallies` counts the open orders by each combination of the fields that stats filter on. ../../reads/tallies.ts reads it
-- too.
-- A field is these, joined by FIELD: state, band, sites, siteKeys, skillKeys, outOfService, breached, stuck.

local function tallyOf(order, sites, siteKeys, skillKeys)
  local stuck = order.band == 'critical' and (order.extras.failures or 0) >= MAX_FAILURES and '1' or ''
  return order.state .. FIELD .. order.band .. FIELD .. sites .. FIELD .. siteKeys .. FIELD .. skillKeys .. FIELD
    .. order.outOfService .. FIELD .. order.breached .. FIELD .. stuck
end

local function decodeTally(tally)
  return string.match(tally, '^(%a+)\31(%a+)\31([^\31]*)\31([^\31]*)')
end

-- The public `counts`, summed from the finer private tallies.
local function countsOf(tallies)
  local counts = {}
  for tally, difference in pairs(tallies) do
    if difference ~= 0 then
      local state, band, sites, siteKeys = decodeTally(tally)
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
