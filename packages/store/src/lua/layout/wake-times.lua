-- `leases` and `due` list ids by when a lease or a deferral ends, or a shift's end takes a job back. A score is a digit and
-- then that time. The digit sets criticals apart from routine work, and what goes by `steadyTime` from what goes by `now`.

local CRITICALS = { digit = '0', pauseDigit = '2' }
local ROUTINE = { digit = '1', pauseDigit = '3' }

-- A deferral for a length of time, where the others last until a time of day.
local function isPause(order)
  return order.extras.deferredFor == 'failure' or order.extras.deferredFor == 'busy'
end

local function goesBySteadyTime(order)
  return order.state == 'claimed' or isPause(order)
end

local function wakeScoreOf(order)
  local tier = order.band == 'critical' and CRITICALS or ROUTINE
  return (isPause(order) and tier.pauseDigit or tier.digit) .. order.time
end

-- The ranges of scores of CRITICALS or of ROUTINE: leases, pauses and the rest, each with the present time by its own
-- clock.
local function wakeListsOf(tier)
  return {
    { key = keys.leases, digit = tier.digit, time = queue.steadyTime, steady = true },
    { key = keys.due, digit = tier.pauseDigit, time = queue.steadyTime, steady = true },
    { key = keys.due, digit = tier.digit, time = queue.now },
  }
end

local function idsDue(list, offset, count)
  return redis.call('ZRANGEBYSCORE', list.key, list.digit .. stamp(0), list.digit .. stamp(list.time), 'LIMIT', offset, count)
end

local function countDue(list)
  return redis.call('ZCOUNT', list.key, list.digit .. stamp(0), list.digit .. stamp(list.time))
end

-- A page of the ids that fall due within `aheadMs`, criticals first, and what is left of `offset` after all of them.
local function idsDueWithin(aheadMs, offset, count)
  local ids = {}
  for _, tier in ipairs({ CRITICALS, ROUTINE }) do
    for _, list in ipairs(wakeListsOf(tier)) do
      list.time = math.min(NEVER, list.time + aheadMs)
      for _, id in ipairs(idsDue(list, offset, count - #ids)) do
        ids[#ids + 1] = id
      end
      offset = math.max(0, offset - countDue(list))
    end
  end
  return ids, offset
end

-- Finds the earliest times at which anything falls due, for the queue's `nextWake` and `nextLapse`.
local function findNextWake()
  local visitTimer = queue.tracksPlaces
    and redis.call('ZRANGEBYSCORE', keys.visitTimers, '-inf', '+inf', 'WITHSCORES', 'LIMIT', '0', '1')[2]
  local nextWake, nextLapse = math.min(visitTimer and tonumber(visitTimer) or NEVER, findNextNear()), NEVER
  for _, tier in ipairs({ CRITICALS, ROUTINE }) do
    for _, list in ipairs(wakeListsOf(tier)) do
      local score = redis.call('ZRANGEBYSCORE', list.key, list.digit .. stamp(0), list.digit .. stamp(NEVER),
        'WITHSCORES', 'LIMIT', '0', '1')[2]
      local time = score and tonumber(score) % 1e13 or NEVER
      if list.steady then
        nextLapse = math.min(nextLapse, time)
      else
        nextWake = math.min(nextWake, time)
      end
    end
  end
  return nextWake, nextLapse
end
