-- An order's details are JSON that the client wrote, with its fields in the order of DETAIL_FIELDS and the caller's `data`
-- last. cjson would bend numbers and empty lists, so they are only ever cut and joined as text.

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
  local details = order.details or redis.call('HGET', keys.orders, order.id)
  batch.cost = batch.cost + #details / 1000
  return splitDetails(details)
end

-- Its estimate less the time already worked, or nil if it has no estimate.
local function minutesLeft(order)
  local estimate = tonumber(detailsOf(order).estimatedMinutes or '')
  return estimate and math.max(0, estimate - (order.extras.workedMinutes or 0))
end
