#!lua flags=no-writes
-- What a sync compares its rows with.
--
-- In:  one of
--      { ids }                 rows' ids. With `whole`, each must be of an order that the caller may see.
--      { defects }             a list of { vehicle, vehicleKey, defectKey }
--      { source, cursor }      a page of the walk over a source's rows, or with `open` its open ones; the cursor is "0" at first.
--                              Without `source`, it walks the rows that have none.
-- Out: for `ids`, { timeAndPolicy, owners }: for each id false if it has no order, true if that is another site's, or else
--      { id, band, outOfService, isOpen } of its order. Each id's last row is attached, or an empty line. `whole` attaches
--      what is left over under each id too, and adds the `orders` and the `facts` of each.
--      For `defects`, { timeAndPolicy, counts, lastEvents, orders }: how many open orders each has, and all those, in brief.
--      For `source`, { cursor, ids }.

local function compareIds(input)
  local owners, facts, orderIds = {}, {}, {}
  loadOrders(input.ids)
  for index, last in ipairs(getFields(keys.lastRows, input.ids)) do
    local order = findOrder(input.ids[index])
    local visible = order and maySee(order)
    owners[index] = visible and { order.id, order.band, order.outOfService ~= '', isOpen(order) } or order ~= false
    attachments[index] = visible and last or ''
  end
  for index, entries in ipairs(input.whole and getFields(keys.leftOver, input.ids) or {}) do
    local order = requireOrder(input.ids[index])
    orderIds[index], attachments[#attachments + 1] = order.id, entries or '[]'
    facts[index] = { lastEvent = order.lastEvent, ownDeadline = order.ownDeadline ~= '' }
  end
  return { timeAndPolicy = timeAndPolicy(), owners = owners, facts = facts, orders = input.whole and attachStored(orderIds) }
end

local function compareDefects(input)
  local fields, counts, ids, lastEvents = {}, {}, {}, {}
  for index, report in ipairs(input.defects) do
    fields[index] = defectField(report, report.defectKey)
  end
  loadDefects(fields)
  for index, defect in ipairs(fields) do
    local before = #ids
    for _, order in ipairs(ordersWithDefect(defect)) do
      if isOpen(order) and maySee(order) then
        ids[#ids + 1], lastEvents[#ids + 1] = order.id, order.lastEvent
      end
    end
    counts[index] = #ids - before
  end
  return { timeAndPolicy = timeAndPolicy(), counts = counts, lastEvents = lastEvents, orders = attachStored(ids, true) }
end

local function walkSource(input)
  local cursor, fields = unpack(redis.call('HSCAN', keys.lastRows, input.cursor, 'COUNT', '500'))
  local ids = {}
  for index = 1, #fields, 2 do
    local last = cjson.decode(fields[index + 1])
    local isWanted = last.source == input.source and not (input.open and (last.status == 'completed' or last.status == 'cancelled'))
    local order = isWanted and findVisible(fields[index])
    if order and (isOpen(order) or not input.open) then
      ids[#ids + 1] = fields[index]
    end
  end
  return { cursor = cursor, ids = ids }
end

return answer(function(input)
  return (input.ids and compareIds or input.defects and compareDefects or walkSource)(input)
end)
