#!lua flags=no-writes
-- Reads orders that an index other than `routes` lists.
--
-- In:  { source } and what it needs:
--        ids                  ids; a merged report's id gives the order that took it in
--        vehicles, jobs       key (a vehicle's or mechanic's, or absent for all), count, and any `after`
--        leases, breaches     count, and any `after`
--        timers, elsewhere    the same
--        closed               the same, newest first, and no further back than any `closedSince`
--        aged                 band, count, and any `after`: waiting orders that may have passed a default deadline unswept
--        overdue              offset, count
--      `brief` leaves out their details. `reportedBefore` leaves later orders out of a page of an index.
-- Out: { timeAndPolicy, orders, after }: `after` reads on, and is absent at the end.

local sources = {}

local function attachPage(ids, input)
  local wanted = ids
  if input.reportedBefore then
    wanted = {}
    for index, record in ipairs(getFields(keys.records, ids)) do
      if record and reportTimeIn(record) < input.reportedBefore then
        wanted[#wanted + 1] = ids[index]
      end
    end
  end
  return attachStored(wanted, input.brief)
end

function sources.ids(input)
  local ids = {}
  loadOrders(input.ids)
  for _, id in ipairs(input.ids) do
    local order = findVisible(id)
    ids[#ids + 1] = order and order.id or nil
  end
  return attachPage(ids, input)
end

function sources.overdue(input)
  return attachOverdue(input.offset, input.count, input.brief)
end

-- `after` is "<age>:<how far>", so that every page goes by the same age.
function sources.aged(input)
  local age, passed = string.match(input.after or '', '^(%d+):(.*)')
  if not age then
    age, passed = unsweptAt(SLA_FIELD[input.band], readEarliestMilestones(), readMilestonesPassed())
  end
  age = tonumber(age)
  local groups = groupsAfter(groupsAt('waiting', nil, { [input.band] = true }), input.band, age, passed)
  local ids, reached = nextOfAge(groups, age, input.count)
  return attachPage(ids, input), ids[input.count] and string.format('%d:%s', age, reached)
end

local function byName(key, input, idIn)
  local prefix, ids = input.key and input.key .. FIELD or '', {}
  local from = input.after and '(' .. input.after or input.key and '[' .. prefix or FIRST_OPEN_ENTRY
  local entries = redis.call('ZRANGEBYLEX', key, from, '(' .. prefix .. LAST, 'LIMIT', '0', input.count)
  for index, entry in ipairs(entries) do
    ids[index] = idIn(entry)
  end
  return attachPage(ids, input), entries[input.count]
end

function sources.vehicles(input)
  return byName(keys.vehicles, input, idInVehicleEntry)
end

function sources.elsewhere(input)
  local entries, ids = entriesElsewhere(input.after, input.count), {}
  for index, entry in ipairs(entries) do
    ids[index] = idInRouteEntry(entry)
  end
  return attachPage(ids, input), entries[input.count]
end

function sources.jobs(input)
  return byName(keys.jobs, input, idInJobEntry)
end

-- `after` is "<score>:<id>". If that order has since moved, the page starts at its score, so nothing is passed over.
-- It reads no more than the first `reach` entries, if that is given.
local function byScore(key, input, descending, reach)
  local first = 0
  if input.after then
    local score, id = string.match(input.after, '^([^:]*):(.*)')
    if redis.call('ZSCORE', key, id) == score then
      first = redis.call(descending and 'ZREVRANK' or 'ZRANK', key, id) + 1
    else
      first = descending and redis.call('ZCOUNT', key, '(' .. score, '+inf') or redis.call('ZCOUNT', key, '-inf', '(' .. score)
    end
  end
  local beyond = math.min(first + input.count, reach or math.huge)
  local ids = beyond > first and redis.call(descending and 'ZREVRANGE' or 'ZRANGE', key, first, beyond - 1) or {}
  local last = ids[input.count]
  return attachPage(ids, input), last and redis.call('ZSCORE', key, last) .. ':' .. last
end

function sources.leases(input)
  return byScore(keys.leases, input)
end

function sources.breaches(input)
  return byScore(keys.breaches, input)
end

function sources.timers(input)
  return byScore(keys.timers, input)
end

function sources.closed(input)
  local reach = input.closedSince and redis.call('ZCOUNT', keys.closed, input.closedSince, '+inf')
  return byScore(keys.closed, input, 'descending', reach)
end

return answer(function(input)
  local orders, after = sources[input.source](input)
  return { timeAndPolicy = timeAndPolicy(), orders = orders, after = after }
end)
