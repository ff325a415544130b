-- Gathers a script's writes, so that each key gets one variadic command however many orders change.

local batch = { orders = {}, removed = {}, added = {}, set = {}, tallies = {}, workloads = {}, places = {}, cost = 0 }

-- Takes a member out of a sorted set, or a field out of a hash.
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

-- Changes a hash of counters, which holds no zeros. A batch for many sites touches many, so they are read in one command.
local function addCounts(key, differences)
  local fields = {}
  for field, difference in pairs(differences) do
    fields[#fields + 1] = difference ~= 0 and field or nil
  end
  local counts = getFields(key, fields)
  for index = 1, #fields do
    local field = fields[index]
    local count = (counts[index] or 0) + differences[field]
    if count == 0 then
      removeFrom(key, field)
    else
      setField(key, field, string.format('%d', count))
    end
  end
end

-- The work that one script may do, as `batch.cost` counts it: about 250 orders of one site each, or some 10 ms of Redis
-- time. A loop that reaches it stops, and the client calls again for the rest.
local BUDGET = 1250

local function overBudget()
  return batch.cost >= BUDGET
end
