-- `pastJobs` has, under each mechanic's key, what is needed to tell them of jobs that they no longer have. It is JSON:
--   ids    the orders that left them most lately, oldest first
--   seen   the id of the last event that they have been told of

-- A mechanic's list has PAST_JOBS orders. Those on hold stay longer, up to MOST_PAST_JOBS in all, since parts can take
-- weeks.
local PAST_JOBS = 20
local MOST_PAST_JOBS = 40

local function readPastJobs(mechanicKey)
  return cjson.decode(redis.call('HGET', keys.pastJobs, mechanicKey) or '{"ids":[],"seen":"0-0"}')
end

local function savePastJobs(mechanicKey, past)
  redis.call('HSET', keys.pastJobs, mechanicKey, cjson.encode(past))
end

local function placeToForget(ids)
  for place = 1, #ids - PAST_JOBS do
    local order = findOrder(ids[place])
    if not order or order.extras.deferredFor ~= 'hold' then
      return place
    end
  end
  return #ids > MOST_PAST_JOBS and 1
end

-- For a job that is leaving its mechanic.
local function rememberJob(job)
  local mechanicKey = job.extras.mechanicKey
  if not redis.call('HGET', keys.roster, mechanicKey) then
    return
  end
  local past, ids = readPastJobs(mechanicKey), {}
  for _, id in ipairs(past.ids) do
    ids[#ids + 1] = id ~= job.id and id or nil
  end
  ids[#ids + 1] = job.id
  local place = placeToForget(ids)
  if place then
    table.remove(ids, place)
  end
  past.ids, batch.cost = ids, batch.cost + 1
  savePastJobs(mechanicKey, past)
end
