#!lua flags=no-writes
-- When the queue was upgraded to format 3. The events from before then have fewer fields.
--
-- In:  {}.
-- Out: `Kept`; see ../../archive.ts.

return answer(function()
  local after, at = unpack(redis.call('HMGET', keys.meta, 'format3After', 'format3At'))
  return {
    upgrade = after and { after = after, at = tonumber(at) } or nil,
  }
end)
