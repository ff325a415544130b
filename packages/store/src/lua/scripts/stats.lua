#!lua flags=no-writes
-- In:  { overdueCount }.
-- Out: { moment, sweptAt, closed, overdue, tallies }: the first page of overdue orders, read at the same instant as the
--      tallies, which are attached as a line each of name and count.

return answer(function(input)
  local overdue = attachOverdue(0, input.overdueCount)
  local tallies = redis.call('HGETALL', keys.tallies)
  local span = { from = #attachments, count = #tallies / 2 }
  if #tallies > 0 then
    attachments[#attachments + 1] = table.concat(tallies, '\n')
  end
  return {
    moment = moment(), sweptAt = tonumber(redis.call('HGET', keys.meta, 'sweptAt')),
    closed = redis.call('ZCARD', keys.closed), overdue = overdue, tallies = span,
  }
end)
