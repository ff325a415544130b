#!lua flags=allow-oom
-- One bounded step of the migration from format 2 to format 3. It runs when Redis is full, since until it has finished
-- nothing can make room.
--
-- In:  { migrating: true }.
-- Out: see `migrate` in ../lua/rules/migration.lua.

-- The events up to this one were written by an earlier release, and say less than later ones do.
local function markLastOldEvent()
  redis.call('HSET', keys.meta, 'format3After', lastEventId(), 'format3At', queue.nowText)
end

-- Scripts read the stored policy as it is, so it must have every field. They know the default by its text.
local function addHardDeadlineLead()
  local policy, isDefault = {}, true
  for name, default in pairs(DEFAULT_AGES) do
    policy[name] = firstGiven(queue.policy[name], default)
    isDefault = isDefault and policy[name] == default
  end
  redis.call('HSET', keys.meta, 'policy', isDefault and DEFAULT_POLICY or cjson.encode(policy))
end

-- It takes the order's entries out itself, since `change` would first announce what the old age had brought about.
local function giveNewRank(order)
  local dueAt = order.extras.notBefore or 0
  if dueAt > agesFrom(order) or order.extras.partDone then
    -- A default deadline that counts from a later retune is still right.
    local deadline = order.deadline
    markChanged(order)
    dropEntries(order)
    setAge(order, tonumber(order.reportedAt), dueAt)
    setDeadline(order, stamp(math.max(deadline, order.deadline)))
  end
end

local function rankPlannedAndPartDone(from)
  from = from or FIRST_OPEN_ENTRY
  while from and not overBudget() do
    local entries = redis.call('ZRANGEBYLEX', keys.vehicles, from, '+', 'LIMIT', '0', RESCORE_CHUNK)
    for _, order in ipairs((ordersIn(entries, idInVehicleEntry))) do
      giveNewRank(order)
    end
    from, batch.cost = entries[RESCORE_CHUNK] and '(' .. entries[RESCORE_CHUNK], batch.cost + #entries
    flush()
  end
  return from
end

return migrate(3, {
  markLastOldEvent, addHardDeadlineLead, rankPlannedAndPartDone,
})
