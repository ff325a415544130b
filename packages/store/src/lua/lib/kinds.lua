-- What orders of one kind share, worked out once in a script. record.lua says what a kind is.

local kinds = {}

-- A shortcut counts in `waiting` and `claimed` how many more of the kind it leaves in each state.
local function kindOf(text)
  if kinds[text] then
    return kinds[text]
  end
  local band, siteNames, siteKeys, skillKeys, outOfService, breached =
    string.match(text, '^(%a+)\31([^\31]*)\31([^\31]*)\31([^\31]*)\31(1?)\31(1?)')
  local bandPart = FIELD .. BAND_LETTER[band]
  local kind = {
    band = band, siteNames = siteNames, siteKeys = siteKeys, skillKeys = skillKeys, outOfService = outOfService,
    breached = breached, sites = sitesOf(siteNames, siteKeys), vehiclePart = bandPart,
    routePart = bandPart .. skillKeys .. FIELD, waiting = 0, claimed = 0,
  }
  kinds[text] = kind
  return kind
end

-- Applies those counts to `tallies` and `counts`.
local function countKinds(state)
  for text, kind in pairs(kinds) do
    if kind[state] ~= 0 then
      local difference, total, siteKeys = string.format('%d', kind[state]), state .. ':' .. kind.band, kind.sites.keys
      addCount(keys.tallies, state .. FIELD .. text .. FIELD, difference)
      addCount(keys.counts, total, difference)
      for index = 1, #siteKeys do
        addCount(keys.counts, total .. ':' .. siteKeys[index], difference)
      end
    end
  end
end
