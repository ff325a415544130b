#!lua flags=allow-oom
-- Stores a sample of the backlog. A full Redis takes it, since its slots are written over, and don't grow.
--
-- In:  { slots, json }.
-- Out: true.

return write(function(input)
  request.forgettable = true
  for _, slot in ipairs(input.slots) do
    redis.call('HSET', keys.trends, slot, input.json)
  end
  return true
end)
