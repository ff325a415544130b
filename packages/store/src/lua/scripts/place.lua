#!lua flags=no-writes
-- In:  { vehicleKey }.
-- Out: where that vehicle is, as `factsOfPlace` in live-facts.lua gives it.

return answer(function(input)
  return (factsOfPlace(placeOf(input.vehicleKey)))
end)
