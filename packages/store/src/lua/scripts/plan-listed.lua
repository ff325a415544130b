#!lua flags=no-writes
-- The vehicles of a page of orders.
--
-- In:  { count } and any `after`. With a `prefix`, the page is of that range of `routes`, up to any time `before`. With none, it is of
--      the leases and deferrals that end before that time.
-- Out: { vehicleKeys, spentMs, after }. `spentMs` has, by id, how long each started job has been worked on by its mechanic.

local function pageOfRoutes(input)
  local from = input.after and '(' .. input.after or '[' .. input.prefix
  local to = '(' .. input.prefix .. (input.before and stamp(input.before) or LAST)
  local entries = redis.call('ZRANGEBYLEX', keys.routes, from, to, 'LIMIT', '0', input.count)
  return ordersIn(entries, idInRouteEntry), entries[input.count]
end

local function pageOfDue(input)
  local offset = input.after or 0
  local ids = idsDueWithin(input.before - queue.now, offset, input.count)
  return ordersIn(ids), ids[input.count] and offset + input.count
end

return answer(function(input)
  local orders, after = (input.prefix and pageOfRoutes or pageOfDue)(input)
  local vehicleKeys, spentMs = {}, {}
  for index, order in ipairs(orders) do
    vehicleKeys[index] = vehicleKeyOf(order)
    spentMs[order.id] = order.state == 'assigned' and order.extras.startedAt and timeSpentOn(order) or nil
  end
  return { vehicleKeys = vehicleKeys, spentMs = spentMs, after = after }
end)
