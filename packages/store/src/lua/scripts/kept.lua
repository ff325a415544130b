#!lua flags=no-writes
-- How far back the record is whole.
--
-- In:  {}.
-- Out: `Kept`; see ../../archive.ts.

return answer(function()
  local after, at = unpack(redis.call('HMGET', keys.meta, 'format3After', 'format3At'))
  return {
    upgrade = after and { after = after, at = tonumber(at) } or nil,
    deleted = queue.sequence - redis.call('HLEN', keys.orders),
    oldestClosedAt = tonumber(redis.call('ZRANGE', keys.closed, '0', '0', 'WITHSCORES')[2]),
  }
end)
