-- Gathers a script's writes, so that each key gets one variadic command however many orders change.

local batch = { orders = {}, removed = {}, added = {}, set = {}, tallies = {}, workloads = {}, cost = 0, requeued = false }

-- Lua's stack holds about 8,000 values, which bounds `unpack`. Even, so that no pair is split.
local MOST_ARGUMENTS = 4000

local function callWith(command, key, arguments)
  local count = #arguments
  for first = 1, count, MOST_ARGUMENTS do
    local last = first + MOST_ARGUMENTS - 1
    redis.call(command, key, unpack(arguments, first, last < count and last or count))
  end
end

-- HMGET, for any number of fields.
local function getFields(key, fields)
  local count = #fields
  if count <= MOST_ARGUMENTS then
    return count == 0 and {} or redis.call('HMGET', key, unpack(fields))
  end
  local values = {}
  for first = 1, count, MOST_ARGUMENTS do
    local part = redis.call('HMGET', key, unpack(fields, first, math.min(first + MOST_ARGUMENTS - 1, count)))
    for index = 1, #part do
      values[first + index - 1] = part[index]
    end
  end
  return values
end

-- Takes a member out of a sorted set, or an order out of `status`.
local function removeFrom(key, member)
  local members = batch.removed[key]
  if members then
    members[#members + 1] = member
  else
    batch.removed[key] = { member }
  end
end

local function gatherPair(lists, key, first, second)
  local list = lists[key]
  if list then
    local size = #list
    list[size + 1], list[size + 2] = first, second
  else
    lists[key] = { first, second }
  end
end

local function addTo(key, score, member)
  gatherPair(batch.added, key, score, member)
end

local function setField(key, field, value)
  gatherPair(batch.set, key, field, value)
end

-- Changes a field in a hash of counters, which holds no zeros. `difference` is text.
local function addCount(key, field, difference)
  if redis.call('HINCRBY', key, field, difference) == 0 then
    redis.call('HDEL', key, field)
  end
end

local function addCounts(key, differences)
  for field, difference in pairs(differences) do
    if difference ~= 0 then
      addCount(key, field, string.format('%d', difference))
    end
  end
end

-- About 250 orders of one site each: some 10 ms of Redis time. Loops over what is due stop here, and say "again".
local BUDGET = 1250

local function overBudget()
  return batch.cost >= BUDGET
end

-- Writes all that is gathered. Removals go first, so an entry that was removed and added again stays.
local function flush()
  local orders = batch.orders
  if #orders == 0 then
    return
  end
  for index = 1, #orders do
    store(orders[index])
  end
  for key, members in pairs(batch.removed) do
    callWith(key == keys.status and 'HDEL' or 'ZREM', key, members)
  end
  for key, scored in pairs(batch.added) do
    callWith('ZADD', key, scored)
  end
  for key, fields in pairs(batch.set) do
    callWith('HSET', key, fields)
  end
  addCounts(keys.tallies, batch.tallies)
  addCounts(keys.counts, countsOf(batch.tallies))
  addCounts(keys.workloads, batch.workloads)
  batch.orders, batch.removed, batch.added, batch.set, batch.tallies, batch.workloads = {}, {}, {}, {}, {}, {}
  batch.requeued, queue.changed = false, true
end
