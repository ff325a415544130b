#!lua flags=allow-oom
-- One bounded step of upkeep: wakes what is due, then re-scores the orders that have reached a milestone or a timer.
--
-- In:  {}.
-- Out: { swept, again }: how many orders it looked at, and whether more is due.

-- Re-scores the orders that have reached one milestone since `passed`. Returns how many, and how far it got.
local function passMilestone(allGroups, milestone, passed)
  if overBudget() then
    return 0, passed
  end
  local age, swept = queue.policy[milestone], 0
  local groups = groupsAfter(allGroups, MILESTONES[milestone], age, passed)
  while not overBudget() do
    local due, ids, reached = {}, nextOfAge(groups, age, RESCORE_CHUNK)
    if not reached then
      return swept, queue.nowText
    end
    for _, order in ipairs((ordersIn(ids))) do
      due[#due + 1] = nextChangeOf(order) <= queue.now and order or nil
    end
    swept, passed = swept + rescore(due), reached
    batch.cost = batch.cost + #ids - #due
  end
  return swept, passed
end

local function passMilestones()
  local swept, passed, groups = 0, readMilestonesPassed(), groupsAt('waiting', nil, ALL_BANDS)
  -- Finding many groups has used some of this call's time, but the rest must still get somewhere.
  batch.cost = batch.cost + math.min(#groups, BUDGET) / 2
  for milestone in pairs(MILESTONES) do
    local count, reached = passMilestone(groups, milestone, passed[milestone] or '')
    swept, passed[milestone] = swept + count, reached
  end
  redis.call('HSET', keys.meta, 'marksPassed', cjson.encode(passed))
  return swept, overBudget()
end

return write(function()
  local _, waking = wake(ALL_BANDS)
  local swept, again = rescan()
  again = again or waking
  if not again then
    local count
    count, again = passMilestones()
    swept = swept + count
  end
  while not again do
    local ids = redis.call('ZRANGEBYSCORE', keys.timers, '-inf', queue.nowText, 'LIMIT', '0', RESCORE_CHUNK)
    if #ids == 0 then
      redis.call('HSET', keys.meta, 'sweptAt', string.format('%d', queue.now))
      break
    end
    swept, again = swept + rescore(ordersAtHead(keys.timers, ids)), overBudget()
  end
  return { swept = swept, again = again }
end)
