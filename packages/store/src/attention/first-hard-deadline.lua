#!lua flags=no-writes
-- In:  {}.
-- Out: the earliest hard deadline of an open routine order, or a time after all others.

return answer(function()
  return firstTimeWith(NEAR) or firstTimeWith(FAR) or NEVER
end)
