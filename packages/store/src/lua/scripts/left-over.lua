#!lua flags=no-writes
-- A page of what syncs have left for a person, of the orders that the caller may see.
--
-- In:  { cursor }, which is "0" at first, and any siteKeys, as a set, to keep to the orders that those sites may take.
-- Out: { cursor, rows }, each { id, orderId, isOpen, lastEvent }. What is left under each id is attached.

local function isForAny(order, siteKeys)
  local own = sitesOf(demandsOf(order)).keys
  for _, siteKey in ipairs(own) do
    if siteKeys[siteKey] then
      return true
    end
  end
  return #own == 0
end

return answer(function(input)
  local cursor, fields = unpack(redis.call('HSCAN', keys.leftOver, input.cursor, 'COUNT', '100'))
  local rows = {}
  for index = 1, #fields, 2 do
    local order = findVisible(fields[index])
    if order and (not input.siteKeys or isForAny(order, input.siteKeys)) then
      rows[#rows + 1] = { id = fields[index], orderId = order.id, isOpen = isOpen(order), lastEvent = order.lastEvent }
      attachments[#rows] = fields[index + 1]
    end
  end
  return { cursor = cursor, rows = rows }
end)
