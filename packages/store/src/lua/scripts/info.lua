#!lua flags=no-writes
-- In:  {}.
-- Out: { timeAndPolicy, exists, manual, sweptAt, lastEventId, migratedAfter, firstFormat, deletedUpTo, eventsDeletedUpTo }.

return answer(function()
  local sweptAt, migratedAfter, format3After, deletedUpTo, eventsDeletedUpTo =
    unpack(redis.call('HMGET', keys.meta, 'sweptAt', 'migratedAfter', 'format3After', 'deletedUpTo', 'eventsDeletedUpTo'))
  return {
    timeAndPolicy = timeAndPolicy(), exists = queue.exists, manual = queue.manual, lastEventId = lastEventId(),
    sweptAt = tonumber(sweptAt), migratedAfter = migratedAfter or nil, firstFormat = migratedAfter and 1 or format3After and 2 or 3,
    deletedUpTo = tonumber(deletedUpTo), eventsDeletedUpTo = tonumber(eventsDeletedUpTo),
  }
end)
