-- A mechanic who finishes a job as their shift ends may record that a little later, though the job has gone back to the queue.

local GRACE = 3600000

local AGING = { promoted = true, ['sla-breached'] = true }

-- The latest event, up to this one, that is neither a rise nor a missed deadline.
local function lastHappening(id)
  local event = readEvent(id)
  while event and AGING[event.type] do
    event = readEvent(event.previous)
  end
  return event
end

-- Until when a mechanic of the roster may still complete an order that they no longer have; or nil if they may not.
local function completableUntil(order, mechanic)
  local event = order.state == 'waiting' and lastHappening(order.lastEvent)
  local wentBackAt = event and event.mechanic == mechanic.name and tonumber(event.wentBackAt or '')
  if not wentBackAt or queue.now >= wentBackAt + GRACE then
    return nil
  end
  -- Nothing may have happened to the order since it went back. The release is written only when a script notices that it is
  -- due, so such a change can come just before it in the history.
  local before = lastHappening(event.previous)
  return before and tonumber(before.at) < wentBackAt and wentBackAt + GRACE or nil
end

-- Whether a completion that names a mechanic is such a late one. If so, the order is theirs again for its closing.
local function acceptLateCompletion(order, named)
  local mechanic = (caller.mechanicKey or named.key) == named.key and findMechanic(named.key)
  if mechanic and isOwnSite(mechanic.siteKey) and completableUntil(order, mechanic) then
    change(order)
    order.extras.mechanic = mechanic.name
    return true
  end
end
