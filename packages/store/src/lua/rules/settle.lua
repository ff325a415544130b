-- What a holder, or a person naming an order, may do with it.
--
-- A step has a `verb`, the order's `id`, `by`, and one of: the claim's `token`; the `mechanic` who has it; `force`, which
-- overrides the holder; or none of them, for an order that nobody has taken.

local function complete(order, step, override)
  local cause = causeOf(order, step, override)
  close(order, 'completed', step.by)
  order.extras.resolution, order.extras.note = step.resolution, step.note
  cause.resolution, cause.note = step.resolution, step.note
  emit(order, 'completed', step.by, given(cause))
end

-- Returns true; or, for a step that asks for a `reply`, the order, and after a completion what else is open on its vehicle.
local function settle(step)
  local order = step.token and requireOrder(step.id) or require('rules/wake').requireCurrent(step.id)
  if order.state == 'assigned' then
    require('rules/roster').takeBackIfDue(order, CLOCK)
  end
  if step.token and order.token ~= step.token then
    refuse('claimEnded', { id = order.id, state = order.state })
  end
  -- Most steps complete their order, and need none of the other verbs defined.
  local verb = step.verb == 'complete' and complete or require('rules/steps').VERBS[step.verb]
  verb(order, step, not step.token and require('rules/steps').checkRight(order, step))
  return not step.reply or require('rules/steps').describe(order, step)
end
