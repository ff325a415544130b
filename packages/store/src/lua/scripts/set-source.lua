#!lua flags=allow-oom
-- Hands orders over to a source, whose rows may then change them.
--
-- In:  { by, ids, to, toKey } and any reason. The id of a merged report hands over that report alone.
-- Out: how many of them were not that source's before.

local function setSource(order, id, input)
  local last = cjson.decode(redis.call('HGET', keys.lastRows, id) or '{}')
  local before = id == order.id and order.extras.source or last.source
  if last.source == input.toKey then
    return 0
  end
  change(order)
  last.source, order.extras.source = input.toKey, id == order.id and input.to or order.extras.source
  redis.call('HSET', keys.lastRows, id, cjson.encode(last))
  emit(order, 'updated', input.by, given({
    change = 'source', before = cjson.encode({ source = before or cjson.null }), after = cjson.encode({ source = input.to }),
    reportId = id ~= order.id and id, reason = input.reason,
  }))
  return 1
end

return write(function(input)
  local count = 0
  loadOrders(input.ids)
  for _, id in ipairs(input.ids) do
    requireOrder(id)
  end
  for _, id in ipairs(input.ids) do
    count = count + setSource(findOrder(id), id, input)
  end
  return count
end)
