#!lua flags=no-writes
-- Plays out an assignment of waiting criticals, and pairs those that no free mechanic would get with mechanics to interrupt.
--
-- In:  { criticals, jobs, busy }. `criticals` are { vehicleKey, siteKeys, skillKeys }, best first. `jobs` is how many jobs each
--      mechanic has, by key, as reads count them; one who is left out is not free.
--      `busy` has the keys of those who may be interrupted, best first.
-- Out: for each critical, the key of the mechanic to interrupt, or false. Within the budget, so it may end early.

local function jobOf(critical)
  local scopes = critical.siteKeys == '' and { ANY_SITE } or split(critical.siteKeys)
  for index, siteKey in ipairs(critical.siteKeys == '' and {} or scopes) do
    scopes[index] = '=' .. siteKey
  end
  return { band = 'critical', vehicleKey = critical.vehicleKey, skillKeys = critical.skillKeys, scopes = scopes }
end

-- The critical's job, if it has found a taker in the pool, or else false.
local function plan(pool, critical)
  local job = jobOf(critical)
  keepWithTruck(job)
  batch.cost = batch.cost + 0.2
  return planOnTruck(pool, job) and job or false
end

-- Each with the room for one job that a swap would give them.
local function busyPool(roster, busy)
  local byKey, takers = {}, {}
  for _, mechanic in ipairs(roster) do
    byKey[mechanic.key] = mechanic
  end
  for _, key in ipairs(busy) do
    takers[#takers + 1] = byKey[key] and asTaker(byKey[key], byKey[key].capacity - 1)
  end
  return poolOf(takers)
end

return answer(function(input)
  local roster = readRoster()
  local free = freePool(roster, function(mechanicKeys)
    local jobs = {}
    for index, key in ipairs(mechanicKeys) do
      jobs[index] = input.jobs[key] or math.huge
    end
    return jobs
  end)
  -- What an assignment would give out comes first, since it decides where those trucks will be.
  local busy, swaps = busyPool(roster, input.busy), {}
  for index, critical in ipairs(input.criticals) do
    swaps[index] = not plan(free, critical)
    if overBudget() then
      break
    end
  end
  batch.cost = 0
  for index, isLeft in ipairs(swaps) do
    swaps[index] = isLeft and not overBudget() and plan(busy, input.criticals[index])
  end
  for index, job in ipairs(swaps) do
    swaps[index] = job and job.taker.mechanic.key
  end
  return swaps
end)
