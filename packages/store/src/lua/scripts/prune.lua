#!lua flags=allow-oom
-- One bounded step of retention: deletes orders closed for longer than the policy keeps them, with their events, the ids
-- merged into them, and roster and vehicle events as old. Then it forgets the whereabouts of vehicles that have no order left.
-- Policy events stay: they explain old orders' lanes.
--
-- In:  { progress }, which is {} for a run's first step, and after that as the last step left it:
--        time       the time from which this run counts back
--        cursor     where the walk over old replies has got to
--        places     the same for the walk over places
--        trail      { lastEvent, heads }: how far back it has gone in a history that is too long for one step
-- Out: { pruned, progress, again }.

local MOST_ORDERS = 100
local MOST_NOTICES = 1000
local MOST_GAIN = 2 * 24 * 3600 * 1000

-- A clock that is ahead would delete what must be kept, so a run goes by the earliest of the server's, the queue's and the
-- client's times. All three may come from one machine, so it also goes no more than two days past the last run.
local function timeOfRun()
  if queue.manual then
    return queue.now
  end
  local last = tonumber(redis.call('HGET', keys.meta, 'retentionTime')) or queue.now
  local time = math.min(queue.serverTime, queue.now, call.time, last + MOST_GAIN)
  -- If only one clock is behind, the stored time is not lowered, or later runs would have to catch up two days at a time.
  local reached = math.max(time, math.min(last, math.max(queue.serverTime, call.time)))
  redis.call('HSET', keys.meta, 'retentionTime', stamp(reached))
  return time
end

-- Deletes the events from `head` back to the first. If they are too many for one step, it deletes none, and returns the
-- id of the first that it did not reach.
local function deleteEvents(head)
  local newest = readEvent(head)
  local eventIds, reportIds, weight, event = {}, {}, 0, newest
  while event and weight < BUDGET do
    eventIds[#eventIds + 1], reportIds[#reportIds + 1] = event.id, event.reportId
    weight, event = weight + weightOf(event), readEvent(event.previous)
  end
  batch.cost = batch.cost + weight
  if event then
    return event.id
  end
  callWith('XDEL', keys.events, eventIds)
  if newest then
    noteDeletion('eventsDeletedUpTo', newest.at)
  end
  callWith('HDEL', keys.records, reportIds)
  forgetRows(reportIds)
end

-- A long history goes oldest part first, so that a run which is cut short leaves a chain that still has its head.
-- Returns the trail for the next step, or nil once the whole history is gone.
local function deleteHistory(order, trail)
  local heads = trail and trail.lastEvent == order.lastEvent and trail.heads or { order.lastEvent }
  local unreached = deleteEvents(heads[#heads])
  if unreached then
    heads[#heads + 1] = unreached
  else
    heads[#heads] = nil
  end
  return #heads > 0 and { lastEvent = order.lastEvent, heads = heads } or nil
end

-- False if the order needs another step.
local function deleteOrder(order, progress)
  noteDeletion('deletedUpTo', order.time)
  local reportsLeft = deleteReports(order)
  progress.trail = reportsLeft == 0 and deleteHistory(order, progress.trail) or nil
  if reportsLeft > 0 or progress.trail then
    change(order)
    order.extras.keptReports = reportsLeft > 0 and reportsLeft or nil
    return false
  end
  local defect = defectOf(order)
  if defect then
    dropFromDefect(order, defect)
  end
  forgetRows({ order.id })
  deleteRecord(order)
  return true
end

-- A truck that was sold would stay "away" for ever. So whereabouts that are older than the cutoff are deleted, if the
-- vehicle has no order.
local function forgetPlaces(from, cutoff)
  local cursor, page = unpack(redis.call('HSCAN', keys.whereabouts, from or '0', 'COUNT', '100'))
  for index = 1, #page, 2 do
    local vehicleKey, place = string.sub(page[index], 2), cjson.decode(page[index + 1])
    local isOld = place.recorded and not place.awayUntil and (place.recordedAt or 0) <= cutoff
    if isOld and countOpenOrdersOf(vehicleKey) + countClosedOrdersOf(vehicleKey) == 0 then
      savePlace(vehicleKey, { stays = {}, wanted = {} })
    end
  end
  return cursor
end

return write(function(input)
  local progress, pruned = input.progress, 0
  progress.time = progress.time or timeOfRun()
  local cutoff = string.format('%d', progress.time - queue.policy.retentionMs)
  local ids = redis.call('ZRANGEBYSCORE', keys.closed, '-inf', cutoff, 'LIMIT', '0', MOST_ORDERS)
  local orders = ordersAtHead(keys.closed, ids)
  while pruned < #orders and not overBudget() and deleteOrder(orders[pruned + 1], progress) do
    pruned = pruned + 1
  end
  local notices = redis.call('ZRANGEBYSCORE', keys.notices, '-inf', cutoff, 'LIMIT', '0', MOST_NOTICES)
  if #notices > 0 then
    noteDeletion('eventsDeletedUpTo', (readEvent(notices[#notices]) or { at = cutoff }).at)
  end
  callWith('XDEL', keys.events, notices)
  callWith('ZREM', keys.notices, notices)
  if progress.cursor ~= '0' then
    local cursor, slots = unpack(redis.call('HSCAN', keys.requests, progress.cursor or '0', 'COUNT', '200'))
    progress.cursor = cursor
    dropOldReplies(slots)
  end
  if #ids == 0 and progress.places ~= '0' then
    progress.places = forgetPlaces(progress.places, tonumber(cutoff))
  end
  local again = #ids > 0 or #notices > 0 or progress.cursor ~= '0' or progress.places ~= '0' or trimJournal()
  return { pruned = pruned, progress = progress, again = again }
end)
