-- The one way to change an order: call `change`, then set its fields. `flush` brings every key into line.

local function markChanged(order)
  order.changed = true
  batch.orders[#batch.orders + 1] = order
end

-- Announces what time has done to the order. Any change does this first, so that its history is in order and each rise
-- and breach is written once, whether or not a scheduler runs.
local function catchUp(order)
  local before, lane = order.lane, laneAt(order.band, queue.now - order.reportedAt)
  if lane ~= before then
    order.lane = lane
    -- Only a new policy or a reset clock lowers a lane, and the order then has to rise again.
    if lane < before then
      emit(order, 'promoted', CLOCK, 'from', LANE_NAMES[before])
    end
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
  if isOpen(order) then
    visitEntries(order, dropEntry, -1)
    catchUp(order)
  end
end

local function setDeadline(order, deadline)
  order.deadline = deadline
  if tonumber(deadline) > queue.now then
    order.breached = ''
  end
end

-- Moves a changed order to another band. It keeps its age.
local function setBand(order, band)
  local rises = BAND_RANK[band] < BAND_RANK[order.band]
  removeFrom(keys.vehicles, vehicleEntry(order))
  order.more.reportedBand = order.more.reportedBand or order.band
  order.band, order.lane, order.refile = band, laneAt(band, queue.now - order.reportedAt), true
  if order.ownDeadline == '' then
    setDeadline(order, defaultDeadline(band, rises and queue.now or tonumber(order.reportedAt)))
  end
  if band == 'critical' and (order.state == 'parked' or order.more.deferredFor == 'failure') then
    putBack(order)
  end
end
