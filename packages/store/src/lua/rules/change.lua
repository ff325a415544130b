-- The one way to change an order: call `change`, then set its fields. `flush` brings every key into line.

local function markChanged(order)
  order.changed = true
  batch.orders[#batch.orders + 1] = order
end

-- Writes the events for a rise to a better lane and for a missed deadline. Every change does this first, so that an order's
-- history is in order and has each such event once, whether or not a scheduler runs.
local function catchUp(order)
  local before = order.lane
  rerank(order)
  -- Only a new policy or a reset clock lowers a lane, and the order then has to rise again.
  if order.lane ~= before and order.lane < before then
    emit(order, 'promoted', CLOCK, 'from', LANE_NAMES[before])
  end
  if order.breached == '' and queue.now >= tonumber(order.deadline) then
    order.breached = '1'
    emit(order, 'sla-breached', CLOCK)
  end
end

local function change(order)
  if order.changed then
    return
  end
  markChanged(order)
  dropEntries(order)
  if isOpen(order) then
    catchUp(order)
  end
end

-- For a changed, open order. Set its `hardDeadline` first, since its rank follows from both.
local function setDeadline(order, deadline)
  order.deadline = deadline
  rerank(order)
  if tonumber(deadline) > queue.now then
    order.breached = ''
  end
end
