#!lua flags=no-writes
-- A page of the orders in one state, best first, ranked as a claim would rank them.
--
-- In:  { state, count } and any of: siteKeys; bands; lane; skillSets, to keep only groups that need exactly one of these; `after`, the
--      rank to go on from, with `asOf`, the time of the first page, so that an order that rises meanwhile is not missed.
-- Out: { timeAndPolicy, orders, after, hasOverdue }.

return answer(function(input)
  local groups, after = {}, input.after or input.lane and input.lane .. string.rep('0', 14)
  local asOf = input.asOf or queue.now
  local places = after and placesAt(after, asOf)
  for _, group in ipairs(groupsAt(input.state, input.siteKeys, input.bands and setOf(input.bands) or ALL_BANDS)) do
    if not input.skillSets or input.skillSets[group.skillKeys] then
      groups[#groups + 1] = group
      if after then
        local place = places[group.band]
        group.asOf = asOf
        -- Only a whole place can be the rank itself, which the last page held.
        skipTo(group, place .. (#place == PLACE_LENGTH and LAST or ''))
      end
    end
  end
  local ids, _, rank = bestIds(groups, input.count, input.lane)
  return {
    timeAndPolicy = timeAndPolicy(), orders = attachStored(ids), after = #ids == input.count and rank or nil,
    hasOverdue = mayHaveDue() or misfiledEntries(asOf, 0, 1)[1] ~= nil,
  }
end)
