#!lua flags=allow-oom
-- Stores the counters and the cursor together, so that each event is counted once however many instances count.
--
-- In:  { from, to, counts }: the cursor that the caller read on from, the new one, and each changed scope's JSON.
-- Out: false, with nothing stored, if another instance has moved the cursor meanwhile.

return write(function(input)
  request.forgettable = true
  if (redis.call('HGET', keys.counters, 'cursor') or '0') ~= input.from then
    return false
  end
  for scope, json in pairs(input.counts) do
    redis.call('HSET', keys.counters, scope, json)
  end
  redis.call('HSET', keys.counters, 'cursor', input.to)
  return true
end)
