#!lua flags=no-writes
-- In:  {}.
-- Out: { moment, exists, manual, sweptAt, lastEventId }.

return answer(function()
  return {
    moment = moment(), exists = queue.exists, manual = queue.manual, lastEventId = lastEventId(),
    sweptAt = tonumber(redis.call('HGET', keys.meta, 'sweptAt')),
  }
end)
