#!lua
-- Records where a vehicle is, and re-routes its open orders.
--
-- In:  a move, as whereabouts.lua describes one.
-- Out: true.

return write(function(move)
  recordMove(move, checkMove(move))
  return true
end)
