#!lua flags=no-writes
-- In:  { vehicleKeys }.
-- Out: those whose whereabouts have changed, as by a return that has come, but whose orders no script has marked anew.

return answer(function(input)
  local moved = {}
  for _, vehicleKey in ipairs(input.vehicleKeys) do
    local place = placeOf(vehicleKey)
    moved[#moved + 1] = (place.markFrom or place.recorded ~= (place.markedFor or {}).whereabouts) and vehicleKey or nil
  end
  return moved
end)
