-- How far retention has reached, so that a reader of the past can say when some of it may be missing. `meta` has:
--   deletedUpTo         when the latest order that it has deleted closed
--   eventsDeletedUpTo   when the latest event that it has deleted was written. A file may tell today of a closing years ago.

local function noteDeletion(field, time)
  if tonumber(time) > (tonumber(redis.call('HGET', keys.meta, field)) or -1) then
    redis.call('HSET', keys.meta, field, string.format('%d', time))
  end
end
