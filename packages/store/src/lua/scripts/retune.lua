#!lua
-- In:  { by, reason, ids, bands }: the band for each id.
-- Out: { outcomes }: for each id true, or why it was skipped.

local function outcomeOf(order, band, input)
  if not order then
    return 'unknown'
  elseif not isOpen(order) then
    return 'closed'
  elseif order.outOfService ~= '' and band ~= 'critical' then
    return 'out-of-service'
  end
  retune(order, band, input.by, input.reason)
  return true
end

return write(function(input)
  local outcomes, sitePairs, bands = {}, 0, {}
  loadOrders(input.ids)
  for index, id in ipairs(input.ids) do
    local order, band = findVisible(id), input.bands[index]
    if order and (bands[order] or band) ~= band then
      refuse('twoBands', { id = order.id })
    elseif order then
      bands[order] = band
      requireNotElsewhere(requireOrder(id))
    end
    sitePairs = sitePairs + (order and math.max(1, #sitesOf(order.sites, order.siteKeys).keys) or 1)
  end
  if sitePairs > MOST_RETUNE_PAIRS then
    refuse('retuneTooLarge', { pairs = sitePairs })
  end
  for index, id in ipairs(input.ids) do
    outcomes[index] = outcomeOf(findVisible(id), input.bands[index], input)
  end
  return { outcomes = outcomes }
end)
