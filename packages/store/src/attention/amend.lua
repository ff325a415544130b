#!lua flags=allow-oom
-- Replaces one field of a hash, if it is still as its caller read it.
--
-- In:  { hash, field, was }, where `was` is the SHA-1 of the field's text, or of nothing. The new text follows, and an empty
--      one deletes the field.
-- Out: whether the field now has the new text.

local HASHES = { leftOver = keys.leftOver, sources = keys.sources, faults = keys.faults }

return write(function(input)
  request.forgettable = true
  local key, text = HASHES[input.hash], inputText(1)
  local stored = redis.call('HGET', key, input.field) or ''
  if stored ~= text and redis.sha1hex(stored) ~= input.was then
    return false
  elseif text == '' then
    redis.call('HDEL', key, input.field)
  else
    redis.call('HSET', key, input.field, text)
  end
  return true
end)
