-- Brings back deferrals that are due, leases that have run out, and jobs whose mechanics have gone off duty. It also moves to the
-- front the orders whose hard deadlines have come near.

local function wakeOrder(order)
  if order.state == 'claimed' then
    fail(order, 'lease-expired', CLOCK, 'the lease of ' .. order.holder .. ' ran out')
  elseif order.state == 'assigned' then
    takeBackIfDue(order, CLOCK)
  else
    putBack(order)
    emit(order, 'resumed', CLOCK)
  end
end

-- The order as reads show it: back in the queue if its lease or deferral has run out.
local function wakeIfDue(order)
  if order.time ~= '' and isOpen(order)
    and tonumber(order.time) <= (goesBySteadyTime(order) and queue.steadyTime or queue.now) then
    wakeOrder(order)
  end
  return order
end

-- An order that a person names in order to change it.
local function requireCurrent(id)
  local order = requireOrder(id)
  requireNotElsewhere(order)
  return wakeIfDue(order)
end

-- False when the budget ran out first.
local function wakeTier(tier)
  for _, list in ipairs(wakeListsOf(tier)) do
    repeat
      local ids = idsDue(list, '0', '50')
      if #ids > 0 and overBudget() then
        return false
      end
      for _, order in ipairs(ordersAtHead(list.key, ids)) do
        wakeOrder(order)
      end
      flush()
    until #ids < 50
  end
  return true
end

-- False when the budget ran out first.
local function refileMisfiled()
  repeat
    local entries = misfiledEntries(queue.now, 0, 50)
    if #entries > 0 and overBudget() then
      return false
    end
    for _, order in ipairs(ordersAtHead(keys.routes, entries, idInRouteEntry)) do
      change(order)
    end
    flush()
  until #entries < 50
  return true
end

local function wakeDue(bands)
  flush()
  if not wakeTier(CRITICALS) then
    return {}, true
  elseif not (wakeTier(ROUTINE) and refileMisfiled() and wakePlaces()) then
    return { critical = bands.critical }, true
  end
  queue.nextWake, queue.nextLapse = findNextWake()
  if queue.nextLapse == NEVER then
    -- No lease or pause is running, so `steadyTime` can be set to `now` again. Otherwise every step back of the clock would
    -- add to the gap between them for ever.
    queue.steadyTime, queue.lostMs = queue.now, queue.now - queue.rawTime
  end
  return bands, false
end
