-- From an index's entries to their orders. Damage can leave an entry with no order behind it. That is for `doctor` to report,
-- and must not hold up the entries that follow.

-- The orders that some entries name, and the entries that name none. `idIn` finds an entry's id, where that is not all of it.
local function ordersIn(entries, idIn)
  local ids, unread, orders, strays = {}, {}, {}, {}
  for index, entry in ipairs(entries) do
    ids[index] = idIn and idIn(entry) or entry
    unread[#unread + 1] = loaded[ids[index]] == nil and ids[index] or nil
  end
  loadOrders(unread)
  for index, id in ipairs(ids) do
    if type(loaded[id]) == 'table' then
      orders[#orders + 1] = loaded[id]
    else
      strays[#strays + 1] = entries[index]
    end
  end
  return orders, strays
end

-- The same for entries from the head of a sorted set. One that names no order would stay there for ever, so it is deleted.
local function ordersAtHead(key, entries, idIn)
  local orders, strays = ordersIn(entries, idIn)
  callWith('ZREM', key, strays)
  batch.cost = batch.cost + #strays
  return orders
end
