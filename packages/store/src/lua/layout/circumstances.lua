-- What an event says only of the few orders that it applies to, so that no reader has to guess it.

-- Adds to an event's names and values: the source whose sync wrote it, the order's deferral, and whatever affects its rank
-- besides its band and report time.
local function withCircumstances(order, source, ...)
  local extras, fields = order.extras, { ... }
  local function add(name, value)
    if value then
      fields[#fields + 1] = name
      fields[#fields + 1] = value
    end
  end
  add('source', source)
  add('deferredFor', extras.deferredFor)
  add('until', extras.deferredFor and order.time ~= '' and stamp(order.time - (isPause(order) and queue.lostMs or 0)))
  add('notBefore', extras.deferredFor and extras.deferredFor ~= 'not-due' and extras.notBefore and stamp(extras.notBefore))
  add('agesFrom', extras.agesFrom and stamp(extras.agesFrom))
  add('hardDeadline', extras.hardDeadline and order.deadline)
  add('partDone', extras.partDone and 'true')
  return unpack(fields)
end
