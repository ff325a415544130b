#!lua flags=no-writes
-- From when events say all that they say today.
--
-- In:  {}.
-- Out: `Kept`; see ../../archive.ts.

return answer(function()
  local after, at = unpack(redis.call('HMGET', keys.meta, 'format3After', 'format3At'))
  return {
    upgrade = after and { after = after, at = tonumber(at) } or nil,
  }
end)
