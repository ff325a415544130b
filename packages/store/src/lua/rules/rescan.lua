-- Writes open orders afresh, as time and the policy now have them.

-- How many orders are re-scored between two looks at the budget.
local RESCORE_CHUNK = 50

-- After a step forward of the clock is undone, times that were taken from it lie far ahead.
local function dropFutureTimes(order)
  if order.reportedAt - queue.now > MOST_AHEAD then
    setReportedAt(order, queue.now)
  end
  if agesFrom(order) > math.max(queue.now, order.extras.notBefore or 0) then
    setAge(order, tonumber(order.reportedAt), queue.now)
  end
  setDeadline(order, order.deadline)
  recheckAssignment(order, CLOCK)
end

local function rescore(orders, clockWasReset)
  for _, order in ipairs(orders) do
    change(order)
    if clockWasReset then
      dropFutureTimes(order)
    end
  end
  flush()
  return #orders
end

local function beginRescan()
  redis.call('HSET', keys.meta, 'rescanFrom', FIRST_OPEN_ENTRY)
end

-- A new policy or a reset clock outdates every timer. `vehicles` lists each open order once, in an order that a restart
-- keeps, so `rescanFrom` in `meta` walks it. Returns how many orders it looked at, and whether any are left.
local function rescan()
  local swept, from, clockWasReset = 0, unpack(redis.call('HMGET', keys.meta, 'rescanFrom', 'clockWasReset'))
  while from and not overBudget() do
    local entries = redis.call('ZRANGEBYLEX', keys.vehicles, from, '+', 'LIMIT', '0', RESCORE_CHUNK)
    swept = swept + rescore(ordersIn(entries, idInVehicleEntry), clockWasReset)
    from = #entries == RESCORE_CHUNK and '(' .. entries[RESCORE_CHUNK]
    if from then
      redis.call('HSET', keys.meta, 'rescanFrom', from)
    else
      redis.call('HDEL', keys.meta, 'rescanFrom', 'clockWasReset', 'earliestMarks')
    end
  end
  return swept, from ~= false
end
