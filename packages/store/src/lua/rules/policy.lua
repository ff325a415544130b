-- A change of the queue's policy.

-- Unlike `or`, it keeps a false.
local function firstGiven(value, otherwise)
  if value == nil then
    return otherwise
  end
  return value
end

-- Sets the `fields` given. If that makes a difference it writes an event, and has sweeps look at every open order again.
local function changePolicy(fields, by, reason)
  local policy, differs, isDefault = {}, false, true
  for name, default in pairs(DEFAULT_AGES) do
    local value = firstGiven(queue.policy[name], default)
    policy[name] = firstGiven(fields[name], value)
    differs = differs or policy[name] ~= value
    isDefault = isDefault and policy[name] == default
  end
  if policy.minorRisesAfterMs > policy.minorEscalatesAfterMs then
    refuse('risesAfterEscalation')
  elseif not differs then
    return
  end
  -- Scripts know the default by its text, and need not decode it.
  local json = isDefault and DEFAULT_POLICY or cjson.encode(policy)
  local id = redis.call('XADD', keys.events, '*', 'type', 'policy-changed', 'at', queue.nowText, 'by', by, 'policy', json,
    'previous', redis.call('HGET', keys.meta, 'lastPolicyEvent') or '', given({ reason = reason }))
  local earliest = readEarliestMilestones()
  for milestone in pairs(MILESTONES) do
    earliest[milestone] = math.min(earliest[milestone] or queue.policy[milestone], policy[milestone])
  end
  redis.call('HSET', keys.meta, 'policy', json, 'lastPolicyEvent', id, 'earliestMarks', cjson.encode(earliest))
  beginRescan()
  if policy.hardDeadlineLeadMs ~= queue.policy.hardDeadlineLeadMs then
    queue.nextWake = 0
  end
  if policy.retentionMs < queue.policy.retentionMs then
    vouchForTime()
  end
  queue.policy, queue.policyJson = policy, json
end
