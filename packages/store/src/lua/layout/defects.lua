-- `defects` leads from a vehicle's defect to its orders: the latest, and before it any that were open when it came. Several
-- are open at once only when one site could not see another's. A value is their ids, joined by LAST, which no id holds.

local function defectField(order, defectKey)
  return vehicleKeyOf(order) .. FIELD .. defectKey
end

-- The order's field, if it has a defect key.
local function defectOf(order)
  local defectKey = detailsOf(order).defectKey
  return defectKey and defectField(order, cjson.decode(defectKey))
end

-- By field: its value as the script has left it, or false.
local defects = {}

local function loadDefects(fields)
  local values = getFields(keys.defects, fields)
  for index = 1, #fields do
    defects[fields[index]] = values[index]
  end
end

local function ordersWithDefect(defect)
  if defects[defect] == nil then
    loadDefects({ defect })
  end
  local orders = {}
  for _, id in ipairs(defects[defect] and split(defects[defect], LAST) or {}) do
    orders[#orders + 1] = findOrder(id) or nil
  end
  return orders
end

-- Makes a changed order the latest for its defect.
local function fileUnderDefect(order, defect)
  local value = ''
  for _, other in ipairs(ordersWithDefect(defect)) do
    if other ~= order and isOpen(other) then
      value = value .. other.id .. LAST
    end
  end
  defects[defect] = value .. order.id
  setField(keys.defects, defect, defects[defect])
end

local function dropFromDefect(order, defect)
  -- This writes at once, so what `fileUnderDefect` has gathered must go first, or `flush` would put the order back.
  callWith('HSET', keys.defects, batch.set[keys.defects] or {})
  batch.set[keys.defects] = nil
  local ids = {}
  for _, other in ipairs(ordersWithDefect(defect)) do
    ids[#ids + 1] = other ~= order and other.id or nil
  end
  defects[defect] = #ids > 0 and table.concat(ids, LAST)
  if defects[defect] then
    redis.call('HSET', keys.defects, defect, defects[defect])
  else
    redis.call('HDEL', keys.defects, defect)
  end
end

-- Returns two of the defect's orders that the caller may see: the oldest that is open, and the latest that is closed.
local function findByDefect(defect)
  local open, closed
  for _, order in ipairs(ordersWithDefect(defect)) do
    local visible = maySee(order)
    if visible and not isOpen(order) then
      closed = order
    elseif visible and (not open or order.reportedAt < open.reportedAt) then
      open = order
    end
  end
  return open, closed
end
