-- Runs a numbered migration, a bounded step at a time. While it is under way, `format` in `meta` is one that no release
-- reads, such as "1-to-2", so every other script refuses the queue, and no order changes but by the migration.

-- A pass that gives a field of the policy its new default, unless someone chose its value. The whole policy is stored, and not
-- which fields were given. So a value counts as chosen if it has ever differed from the old default, which its events show.
local function adoptingDefault(field, old, new, version)
  return function(from)
    local chosen = queue.policy[field] ~= old
    local event = readEvent(from or redis.call('HGET', keys.meta, 'lastPolicyEvent') or '')
    while event and not chosen do
      if overBudget() then
        return event.id
      end
      chosen = cjson.decode(event.policy)[field] ~= old
      event, batch.cost = readEvent(event.previous), batch.cost + 2
    end
    if not chosen then
      changePolicy({ [field] = new }, 'migration', 'the default of Bayline ' .. version)
    end
  end
end

-- Does the next step towards format `target`, and answers { format } with the format that the queue then has.
-- A pass is a function of where it had got to, which is nil at first. It returns where to go on from, or nil when done.
local function migrate(target, passes)
  return write(function()
    local before, underWay = tostring(target - 1), (target - 1) .. '-to-' .. target
    local format, pass, from = unpack(redis.call('HMGET', keys.meta, 'format', 'migrationPass', 'migrationFrom'))
    if format ~= before and format ~= underWay then
      request.forgettable = true
      return { format = format or FORMAT }
    end
    pass = tonumber(pass) or 1
    redis.call('HSET', keys.meta, 'format', underWay)
    -- Steps follow each other with no pause, so they get half the usual budget, for the sake of Redis's other users.
    batch.cost = BUDGET / 2
    from = passes[pass](from or nil)
    if from then
      redis.call('HSET', keys.meta, 'migrationPass', pass, 'migrationFrom', from)
    elseif pass < #passes then
      redis.call('HSET', keys.meta, 'migrationPass', pass + 1)
      redis.call('HDEL', keys.meta, 'migrationFrom')
    else
      redis.call('HSET', keys.meta, 'format', target)
      redis.call('HDEL', keys.meta, 'migrationPass', 'migrationFrom')
      return { format = tostring(target) }
    end
    return { format = underWay }
  end)
end
