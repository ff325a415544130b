#!lua flags=no-writes
-- Chains of events, each newest first, as far as one page reaches.
--
-- In:  { id } for an order's chain, {} for the policy's, or { heads }, the ids of the events that some chains start from.
-- Out: { chains, from }: one for each head that was reached. `from` is where the last goes on, if it was cut short.

local PAGE = 500

local function headsOf(input)
  if input.id then
    local order = findVisible(input.id)
    return { order and order.lastEvent or '' }
  end
  return input.heads or { redis.call('HGET', keys.meta, 'lastPolicyEvent') or '' }
end

return answer(function(input)
  local chains, count = {}, 0
  for index, head in ipairs(headsOf(input)) do
    local chain, event = {}, readEvent(head)
    chains[index] = chain
    while event do
      if count >= PAGE then
        return { chains = chains, from = event.id }
      end
      chain[#chain + 1], count = event, count + weightOf(event)
      event = readEvent(event.previous or '')
    end
  end
  return { chains = chains }
end)
