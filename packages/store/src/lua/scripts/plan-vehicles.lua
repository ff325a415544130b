#!lua flags=no-writes
-- Some vehicles' open orders and places. A plan is of the whole fleet, so this takes no account of the caller's sites.
--
-- In:  { vehicleKeys, count }, and any `after` from which to go on with the first of them.
-- Out: { timeAndPolicy, orders, places, after }. There is a place for each vehicle whose last order has been given.

local function describePlace(place)
  local stays = {}
  for index, stay in ipairs(place.stays) do
    local leftAt = math.min(queue.now, lastJobEnd(stay))
    stays[index] = { site = stay.site, since = stay.since, leftAt = leftAt, outOfTurn = stay.outOfTurn, gone = stay.gone == true }
  end
  return { whereabouts = place.recorded or '', awayUntil = place.awayUntil, idleSince = place.idleSince, stays = stays }
end

return answer(function(input)
  local ids, places, after = {}, {}, input.after
  for index, key in ipairs(input.vehicleKeys) do
    local from, room = after and '(' .. after or '[' .. key .. FIELD, input.count - #ids
    local entries = redis.call('ZRANGEBYLEX', keys.vehicles, from, '(' .. key .. FIELD .. LAST, 'LIMIT', '0', room)
    for _, entry in ipairs(entries) do
      ids[#ids + 1] = idInVehicleEntry(entry)
    end
    after = entries[room]
    if after then
      break
    end
    places[index] = describePlace(placeOf(key))
  end
  return { timeAndPolicy = timeAndPolicy(), orders = attachStored(ids), places = places, after = after }
end)
