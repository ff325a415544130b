#!lua flags=allow-oom
-- Stores how files were read.
--
-- In:  { ids }, and the JSON for each as a text.
-- Out: true.

-- Far more layouts than a fleet has. Past it, one is forgotten for each that is remembered.
local MOST_MAPPINGS = 500

return write(function(input)
  request.forgettable = true
  for index, id in ipairs(input.ids) do
    if not redis.call('HGET', keys.mappings, id) and redis.call('HLEN', keys.mappings) >= MOST_MAPPINGS then
      redis.call('HDEL', keys.mappings, redis.call('HRANDFIELD', keys.mappings))
    end
    redis.call('HSET', keys.mappings, id, inputText(index))
  end
  return true
end)
