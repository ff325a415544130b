-- The queue as a script finds it in `meta`: its format, policy and time.
-- FORMAT, DEFAULT_POLICY and the limits come from TypeScript; see ../constants.ts.
--
-- A clock can be stepped, so a script has three times:
--   rawTime      the clock as it reads
--   now          the greatest time seen. Ages and holds use it, so a step back reorders nothing.
--   steadyTime   the clock, plus `lostMs`, which is all that it has been seen to step back. It neither goes back nor stands
--                still, so leases and pauses use it, and keep their lengths.

local function openQueue()
  local format, policy, manualTime, latest, sequence, nextWake, tracksPlaces,
    steady, lostMs, nextLapse, backups = unpack(redis.call('HMGET', keys.meta, 'format', 'policy', 'manualTime', 'latestTime',
    'sequence', 'nextWake', 'tracksPlaces', 'steadyTime', 'clockLostMs', 'nextLapse', 'backups'))
  -- A migration looks at the format for itself.
  if format and format ~= FORMAT and not call.input.migrating then
    error({ err = 'BAYLINE_FORMAT ' .. format })
  end
  local time = redis.call('TIME')
  local serverTime = time[1] * 1000 + math.floor(time[2] / 1000)
  local rawTime = manualTime and tonumber(manualTime) or serverTime
  local now = math.max(rawTime, tonumber(latest) or 0)
  lostMs = tonumber(lostMs) or 0
  local steadyTime = math.max(rawTime + lostMs, tonumber(steady or latest) or 0)
  policy, sequence, nextWake = policy or DEFAULT_POLICY, tonumber(sequence) or 0, tonumber(nextWake) or NEVER
  nextLapse = tonumber(nextLapse) or nextWake
  return {
    exists = format ~= false,
    manual = manualTime ~= false,
    policy = policy == DEFAULT_POLICY and DEFAULT_AGES or cjson.decode(policy),
    policyJson = policy,
    serverTime = serverTime,
    rawTime = rawTime,
    now = now,
    nowText = stamp(now),
    steadyTime = steadyTime,
    lostMs = steadyTime - rawTime,
    sequence = sequence,
    -- No deferral ends before `nextWake`, which goes by `now`, and no lease or pause before `nextLapse`, which goes by
    -- `steadyTime`. Until then a claim need not look for any.
    nextWake = nextWake,
    nextLapse = nextLapse,
    tracksPlaces = tracksPlaces ~= false,
    mayBeBackedUp = backups ~= false,
    -- Even a claim that finds nothing must record a step back, or no lease would get any nearer to its end.
    changed = steadyTime > rawTime + lostMs,
    storedTime = latest, storedSequence = sequence, storedNextWake = nextWake, storedNextLapse = nextLapse,
    hasSteadyTime = steady ~= false,
  }
end

local queue = openQueue()

-- Whether a lease, a pause or a deferral may have ended.
local function mayHaveDue()
  return queue.now >= queue.nextWake or queue.steadyTime >= queue.nextLapse
end

-- Tells retention that the present time is right, so it does not take a long gap since its last run for a jump of the
-- clock; see ../scripts/prune.lua.
local function vouchForTime()
  redis.call('HSET', keys.meta, 'retentionTime', queue.nowText)
end

local function saveQueue()
  if not queue.exists then
    redis.call('HSET', keys.meta, 'format', FORMAT)
    redis.call('HSETNX', keys.meta, 'policy', DEFAULT_POLICY)
    vouchForTime()
  end
  if queue.sequence ~= queue.storedSequence then
    redis.call('HSET', keys.meta, 'latestTime', queue.nowText, 'sequence', string.format('%d', queue.sequence))
  elseif queue.nowText ~= queue.storedTime then
    redis.call('HSET', keys.meta, 'latestTime', queue.nowText)
  end
  if queue.nextWake ~= queue.storedNextWake or queue.nextLapse ~= queue.storedNextLapse then
    redis.call('HSET', keys.meta, 'nextWake', stamp(queue.nextWake), 'nextLapse', stamp(queue.nextLapse))
  end
  if queue.lostMs > 0 then
    redis.call('HSET', keys.meta, 'steadyTime', stamp(queue.steadyTime), 'clockLostMs', stamp(queue.lostMs))
  elseif queue.hasSteadyTime then
    redis.call('HDEL', keys.meta, 'steadyTime', 'clockLostMs')
  end
end

-- What a client needs to work out lanes and states exactly as the script did.
-- It is one text, since cjson is slow to write numbers. The default policy is left out. ../../reply.ts reads it.
local function timeAndPolicy()
  return queue.nowText .. ' ' .. stamp(queue.rawTime) .. ' ' .. stamp(queue.lostMs) .. ' '
    .. (queue.policyJson == DEFAULT_POLICY and '' or queue.policyJson)
end
