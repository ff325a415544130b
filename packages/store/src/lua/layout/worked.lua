-- How much of a job is done. Only time counts during which it was started and its mechanic was on duty. Among its extras:
--   workedMinutes   what was done before it last left a mechanic
--   counted         { ms, to }: what its present mechanic had done when their duty was last changed

-- Keeps a script short, though a job may have been forgotten in someone's hands for years.
local MOST_SPELLS = 100

local function dutyBetween(mechanic, from, to)
  local ms = 0
  for _ = 1, MOST_SPELLS do
    if from >= to then
      break
    end
    local opens, closes = spellFrom(mechanic, from)
    ms, from = ms + math.max(0, math.min(closes, to) - math.max(opens, from)), closes
    batch.cost = batch.cost + 0.5
  end
  return ms
end

-- What its present mechanic has done of a started job. Someone who is not on the roster has no hours, and so is always on duty.
local function timeSpentOn(job)
  local counted = job.extras.counted or { ms = 0, to = job.extras.startedAt }
  local mechanic = findMechanic(job.extras.mechanicKey) or { onDuty = true }
  return counted.ms + dutyBetween(mechanic, counted.to, math.min(queue.now, tonumber(job.time) or NEVER))
end

-- All that has been done of a started job.
local function minutesWorkedOn(job)
  return (job.extras.workedMinutes or 0) + math.floor(timeSpentOn(job) / 60000)
end

-- Call this on each of a mechanic's jobs before changing their duty. The roster keeps no past hours, so the time worked so
-- far could not be worked out afterwards.
local function countWorkSoFar(job)
  job.extras.counted = job.extras.startedAt and { ms = timeSpentOn(job), to = queue.now }
end
