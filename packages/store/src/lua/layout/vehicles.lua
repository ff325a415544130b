-- `vehicles` lists each order once, ordered by bytes. ../../reads/vehicle-entries.ts reads it too.
--   open      <vehicleKey> FIELD <band><id>                With the band in it, a vehicle's criticals come first.
--   closed    FIELD <vehicleKey> FIELD <closedAt><id>      No name has a control character, so these precede all open ones.

-- Where the open orders' entries begin, as ZRANGEBYLEX takes it.
local FIRST_OPEN_ENTRY = '[ '

local function vehicleEntry(order)
  if isOpen(order) then
    return vehicleKeyOf(order) .. FIELD .. BAND_LETTER[order.band] .. order.id
  end
  return FIELD .. vehicleKeyOf(order) .. FIELD .. order.time .. order.id
end

local function idInVehicleEntry(entry)
  return string.match(entry, '^[^\31]+\31.(.*)') or string.sub(string.match(entry, '^\31[^\31]*\31(.*)') or '', 14)
end

-- The ids of a vehicle's open orders, worst band first.
local function openOrdersOf(vehicleKey, count)
  local ids = suffixesOf(keys.vehicles, vehicleKey .. FIELD, count)
  for index, entry in ipairs(ids) do
    ids[index] = string.sub(entry, 2)
  end
  return ids
end

local function criticalsOf(vehicleKey, count)
  return suffixesOf(keys.vehicles, vehicleKey .. FIELD .. BAND_LETTER.critical, count)
end

local function countClosedOrdersOf(vehicleKey)
  return countWithPrefix(keys.vehicles, FIELD .. vehicleKey .. FIELD)
end

local function countOpenOrdersOf(vehicleKey)
  return countWithPrefix(keys.vehicles, vehicleKey .. FIELD)
end
