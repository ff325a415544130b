-- The shortcut for what a busy worker does all day: completing its claims, and claiming more. The long way is in
-- settle.lua and moves.lua.

-- Whether an order has never failed, is not limited by where its vehicle is, and has no rise or breach to be announced
-- between now and `horizon`. With a `step`, also whether that holds its claim.
local function isPlain(record, step, horizon)
  local state, _, _, token, _, _, kindText, lane, reportedAt, deadline, whereabouts, more =
    struct.unpack('ssssssssssss', record)
  local kind, age = kindOf(kindText), queue.now - reportedAt
  return (not step or state == 'claimed' and token == step.token)
    and whereabouts == '' and (more == '' or not string.find(more, '"failures"', 1, true))
    and laneAt(kind.band, age) == lane and (step or laneAt(kind.band, age + horizon - queue.now) == lane)
    and (kind.breached ~= '' or deadline - horizon > 0)
end

-- The records of `ids`, which are `claims` orders to claim and then one for each step, if all are plain.
local function recordsIfPlain(ids, claims, steps, leaseEnd)
  local records, seen = redis.call('HMGET', keys.records, unpack(ids)), {}
  for index = 1, #ids do
    local record, step = records[index], steps[index - claims]
    if not record or seen[record] or string.byte(record) == MERGED_BYTE
      or not isPlain(record, step, (step or leaseEnd < queue.now) and queue.now or leaseEnd) then
      return nil
    elseif step then
      seen[record] = true
    end
  end
  return records
end

-- The steps' records are in `found` after `from`. Their new ones are added to `records`.
local function completePlainly(steps, found, from, records)
  local ids, vehicles, closed, results, nowText = { nil }, { nil }, { nil, nil }, { nil }, queue.nowText
  for index = 1, #steps do
    local id, by, record, size = steps[index].id, steps[index].by, found[from + index], #records
    local _, previous, _, _, _, timer, factsAt = struct.unpack('ssssss', record)
    local kindText, lane, _, _, _, _, vehicle, vehicleKey = struct.unpack('ssssssss', record, factsAt)
    local kind = kinds[kindText]
    local event = writeEvent('completed', id, by, vehicle, kind.sites, kind.band, lane, 'completed', previous)
    records[size + 1] = id
    records[size + 2] = 'completed\0' .. event .. END .. by .. '\0\0' .. nowText .. '\0\0' .. string.sub(record, factsAt)
    ids[index], vehicles[index], results[index] = id, keyOf(vehicle, vehicleKey) .. kind.vehiclePart .. id, true
    closed[2 * index - 1], closed[2 * index] = nowText, id
    kind.claimed = kind.claimed - 1
    if timer ~= '' then
      redis.call('ZREM', keys.timers, id)
    end
    if kind.breached ~= '' then
      redis.call('ZREM', keys.breaches, id)
    end
  end
  redis.call('HDEL', keys.status, unpack(ids))
  redis.call('ZREM', keys.leases, unpack(ids))
  redis.call('ZREM', keys.vehicles, unpack(vehicles))
  redis.call('ZADD', keys.closed, unpack(closed))
  return results
end

-- Claims the first `count` of `ids`, and attaches them.
local function claimPlainly(claimer, ids, count, found, leaseEnd, records)
  local places, routes, leases, statuses = { nil }, { nil }, { nil, nil }, { nil, nil }
  local holder, by, holderJson, leaseText = claimer.name, claimer.by, cjson.encode(claimer.name), stamp(leaseEnd)
  local details = redis.call('HMGET', keys.orders, unpack(ids, 1, count))
  for index = 1, count do
    local id, record, first, second, size = ids[index], found[index], 2 * index - 1, 2 * index, #records
    local _, previous, _, _, _, timer, factsAt = struct.unpack('ssssss', record)
    local kindText, lane, reportedAt, deadline, _, _, vehicle, _, sequence = struct.unpack('sssssssss', record, factsAt)
    local kind, member = kinds[kindText], deadline .. ':' .. sequence .. ':' .. id
    local band, sites = kind.band, kind.sites
    local event = holder == by
      and writeEvent('claimed', id, by, vehicle, sites, band, lane, 'claimed', previous, 'reportedAt', reportedAt)
      or writeEvent('claimed', id, by, vehicle, sites, band, lane, 'claimed', previous, 'reportedAt', reportedAt,
        'holder', holder)
    record = 'claimed\0' .. event .. END .. holder .. END .. claimer.tokenPrefix .. string.format('%d', index) .. END
      .. leaseText .. '\0\0' .. string.sub(record, factsAt)
    records[size + 1], records[size + 2] = id, record
    attachments[first], attachments[second] = record, details[index]
    statuses[first], statuses[second] = id, statusJson(vehicle, sites.json, 'claimed', band, kind.outOfService, holderJson)
    leases[first], leases[second] = (band == 'critical' and CRITICALS or ROUTINE) .. leaseText, id
    places[index] = member
    for scope = 1, #sites.scopes do
      routes[#routes + 1] = 'w' .. sites.scopes[scope] .. kind.routePart .. reportedAt .. member
    end
    kind.waiting, kind.claimed = kind.waiting - 1, kind.claimed + 1
    if timer ~= '' then
      redis.call('ZREM', keys.timers, id)
    end
  end
  redis.call('ZREM', keys.queue, unpack(places))
  redis.call('ZREM', keys.routes, unpack(routes))
  redis.call('ZADD', keys.leases, unpack(leases))
  redis.call('HSET', keys.status, unpack(statuses))
  queue.nextWake = math.min(queue.nextWake, leaseEnd)
end

local function completeAndClaim(input)
  local steps, claimer = input.steps, input.claimers[1]
  if input.claimers[2] or queue.now >= queue.nextWake then
    return nil
  end
  for index = 1, #steps do
    local step = steps[index]
    if step.verb ~= 'complete' or not step.token or step.reason or step.note or step.resolution or step.reply then
      return nil
    end
  end
  local ids = claimer and bestFor(claimer, bandsOf(claimer)) or {}
  local count, leaseEnd = #ids, claimer and queue.rawTime + claimer.leaseMs
  for index = 1, #steps do
    ids[count + index] = steps[index].id
  end
  local claimed = claimer and { orders = { from = 0, count = count }, again = false }
  local result = { moment = moment(), steps = {}, claims = { claimed } }
  if #ids > 0 then
    local found, records = recordsIfPlain(ids, count, steps, leaseEnd), { nil, nil, nil, nil }
    if not found then
      return nil
    end
    if #steps > 0 then
      result.steps = completePlainly(steps, found, count, records)
    end
    if count > 0 then
      claimPlainly(claimer, ids, count, found, leaseEnd, records)
    end
    redis.call('HSET', keys.records, unpack(records))
    countKinds('waiting')
    countKinds('claimed')
  end
  result.idle = claimer and count < claimer.count and idleHint() or nil
  request.forgettable = #ids == 0
  return result
end
