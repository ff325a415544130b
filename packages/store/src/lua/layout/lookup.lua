-- Finds orders by id. Each is read once in a script, so all who change it share one table.

-- By id: the order, the id of the order that it was merged into, or false when there is none.
local loaded = {}

local function loadOrders(ids)
  local records = getFields(keys.records, ids)
  for index = 1, #ids do
    local id, record = ids[index], records[index]
    if loaded[id] == nil then
      if record and string.byte(record) == MERGED_BYTE then
        loaded[id] = string.sub(record, 2)
      else
        loaded[id] = record and decodeRecord(id, record)
      end
    end
  end
end

local function findOrder(id)
  if loaded[id] == nil then
    loadOrders({ id })
  end
  local found = loaded[id]
  return type(found) == 'string' and findOrder(found) or found
end

local function maySee(order)
  return not caller.sites or require('layout/callers').isInSight(order)
end

-- An order that the caller names. Another site's can't be told from one that does not exist.
local function findVisible(id)
  local order = findOrder(id)
  return order and maySee(order) and order
end

local function requireOrder(id)
  local order = findVisible(id) or refuse('noSuchOrder', { id = id })
  if caller.versions and (caller.orderId or id) == id then
    require('layout/callers').requireAsSeen(order)
  end
  return order
end

local function requireOpen(order)
  if not isOpen(order) then
    refuse('orderClosed', { id = order.id, state = order.state })
  end
end
