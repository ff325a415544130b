-- A vehicle's visit, as JSON in `whereabouts` under FIELD and the vehicle's key:
--   stays        one for each site that has a job on it or has just had one, in order of arrival:
--     site, siteKey
--     jobs       how many there are, by the time at which they go back to the queue. It follows from their records.
--     leftAt     when the last job left its mechanic
--     outOfTurn  how many jobs have gone out of turn
--     gone       the vehicle has been recorded as somewhere else
--   mark         what its open orders have as `visitMark` among their extras, which routes them; see routes.lua
--   markFrom     while they are still being given that mark, where in `vehicles` to go on
-- `visitTimers` has a vehicle when its orders must be marked anew, by the time of that.

-- By vehicle key: every visit that the script has read. Those that `flush` must save are in `batch.visits`.
local visits = {}

local function readVisit(vehicleKey)
  local json = redis.call('HGET', keys.whereabouts, FIELD .. vehicleKey)
  return json and cjson.decode(json) or { stays = {} }
end

local function visitOf(vehicleKey)
  visits[vehicleKey] = visits[vehicleKey] or readVisit(vehicleKey)
  return visits[vehicleKey]
end

local function stayAt(visit, siteKey)
  for _, stay in ipairs(visit.stays) do
    if stay.siteKey == siteKey then
      return stay
    end
  end
end

-- When the site's last job left, or when time alone will take it away.
local function lastJobEnd(stay)
  local latest = stay.leftAt
  for time in pairs(stay.jobs) do
    latest = math.max(latest, tonumber(time))
  end
  return latest
end

-- Where the vehicle is now: at the first site that has a job on it, or else for a while at the last that had one.
local function currentStay(visit)
  local last, lastLeft = nil, queue.now - VISIT_LINGERS + 1
  for _, stay in ipairs(visit.stays) do
    local time = stay.gone and -math.huge or lastJobEnd(stay)
    if time > queue.now then
      return stay
    elseif time >= lastLeft then
      last, lastLeft = stay, time
    end
  end
  return last
end

-- Counts a job into or out of its site's stay, and returns that stay.
local function countJob(job, sign)
  local vehicleKey, extras = vehicleKeyOf(job), job.extras
  local visit, time = visitOf(vehicleKey), job.time == '' and stamp(NEVER) or job.time
  local stay = stayAt(visit, extras.siteKey)
  if not stay then
    stay = { site = extras.takenAt, siteKey = extras.siteKey, jobs = {}, leftAt = 0, outOfTurn = 0 }
    table.insert(visit.stays, stay)
  end
  local count = (stay.jobs[time] or 0) + sign
  stay.jobs[time], batch.visits[vehicleKey] = count > 0 and count or nil, visit
  if sign < 0 then
    stay.leftAt = math.max(stay.leftAt, math.min(queue.now, tonumber(time)))
  end
  return stay
end

local function saveVisit(vehicleKey, visit)
  -- A time lies ahead only when a step forward of the clock has been undone.
  for _, stay in ipairs(visit.stays) do
    stay.leftAt = math.min(stay.leftAt, queue.now)
  end
  local current, stays = currentStay(visit), {}
  for _, stay in ipairs(visit.stays) do
    stays[#stays + 1] = (stay == current or next(stay.jobs)) and stay or nil
  end
  local mark = current and (current.outOfTurn < MOST_OUT_OF_TURN and FINISHING or IN_TURN) .. current.siteKey
  visit.stays, visit.mark, visit.markFrom = stays, mark, mark ~= visit.mark and '[' .. vehicleKey .. FIELD or visit.markFrom
  -- While a mechanic has a job there is no need of a timer: when the job leaves, the visit is saved again.
  local timer = visit.markFrom and queue.now or current and not next(current.jobs) and current.leftAt + VISIT_LINGERS
  if timer then
    redis.call('ZADD', keys.visitTimers, stamp(timer), vehicleKey)
    queue.nextWake = math.min(queue.nextWake, timer)
  else
    redis.call('ZREM', keys.visitTimers, vehicleKey)
  end
  if timer or #stays > 0 then
    redis.call('HSET', keys.whereabouts, FIELD .. vehicleKey, cjson.encode(visit))
  else
    redis.call('HDEL', keys.whereabouts, FIELD .. vehicleKey)
  end
  if not queue.tracksVisits then
    queue.tracksVisits = true
    redis.call('HSET', keys.meta, 'tracksVisits', '1')
  end
  queue.changed, batch.visits[vehicleKey] = true, nil
end
