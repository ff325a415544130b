-- An order's details are JSON that the client wrote, with its fields in a fixed order and the caller's `data` last.
-- cjson would bend numbers and empty lists, so they are only ever cut and joined as text.

local DETAIL_FIELDS = {
  'orderId', 'vehicle', 'severityScore', 'sites', 'skills', 'defectKey', 'summary', 'estimatedMinutes', 'data',
}

-- Each field's JSON text, by name. Quotes inside a string are escaped, so `,"name":` is a field or lies within `data`.
local function splitDetails(details)
  local fields, rest = {}, ',' .. string.sub(details, 2, -2)
  for index = #DETAIL_FIELDS, 1, -1 do
    local name = DETAIL_FIELDS[index]
    local first, last = string.find(rest, ',"' .. name .. '":', 1, true)
    if first then
      fields[name], rest = string.sub(rest, last + 1), string.sub(rest, 1, first - 1)
    end
  end
  return fields
end

local function joinDetails(fields)
  local parts = {}
  for _, name in ipairs(DETAIL_FIELDS) do
    if fields[name] then
      parts[#parts + 1] = '"' .. name .. '":' .. fields[name]
    end
  end
  return '{' .. table.concat(parts, ',') .. '}'
end

local function detailsOf(order)
  return splitDetails(order.details or redis.call('HGET', keys.orders, order.id))
end

-- The order's field in the `defects` hash, if it has a defect key.
local function defectOf(order)
  local defectKey = detailsOf(order).defectKey
  return defectKey and keyOf(order.vehicle, order.vehicleKey) .. FIELD .. cjson.decode(defectKey)
end
