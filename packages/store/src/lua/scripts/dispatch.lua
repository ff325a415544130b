#!lua flags=allow-oom
-- Settles orders and then claims others. It runs when Redis is full, so that a full queue can drain.
--
-- In:  { steps, claimers }. For a step, see settle.lua. A claimer is { name, by, count, tokenPrefix, leaseMs } and any of
--      siteKeys, skillKeys and bands, each of which allows all if it is left out; and site, the name, if it has just one.
-- Out: { timeAndPolicy, steps, claims, idle }. A claim is { orders, again }; `again` means that the script ran out of time, so
--      there may be more. `idle` comes when a claimer got fewer than it asked for.

local function claimFor(claimer)
  if hasSearchedEnough() then
    return { orders = attachOrders({}), again = true }
  end
  local bands, waking = wake(bandsOf(claimer))
  local ids, again = bestFor(claimer, bands)
  local leaseEnd = queue.steadyTime + claimer.leaseMs
  for index = 1, #ids do
    local order, token = loaded[ids[index]], claimer.tokenPrefix .. string.format('%d', index)
    -- Of an order that is open to several sites, only the claimer says where the work will be done.
    if claimer.site and #sitesOf(order.sites, order.siteKeys).keys ~= 1 then
      claim(order, claimer.name, token, claimer.by, 'takenAt', claimer.site)
      order.extras.takenAt, order.extras.siteKey = claimer.site, claimer.siteKeys[1]
    else
      claim(order, claimer.name, token, claimer.by)
    end
    setWake(order, leaseEnd)
  end
  return { orders = attachOrders(ids), again = waking or again }
end

return write(function(input)
  local steps, ids, result = input.steps, {}, { steps = {}, claims = {} }
  for index = 1, #steps do
    ids[index] = steps[index].id
  end
  loadOrders(ids)
  for index = 1, #steps do
    result.steps[index] = attempt(settle, steps[index])
  end
  for index, claimer in ipairs(input.claimers) do
    result.claims[index] = claimFor(claimer)
    if result.claims[index].orders.count < claimer.count then
      result.idle = result.idle or idleHint()
    end
  end
  request.forgettable = #steps == 0 and #attachments == 0
  result.timeAndPolicy = timeAndPolicy()
  return result
end)
