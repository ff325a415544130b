#!lua flags=no-writes
-- The jobs that a mechanic has, and those that they have had of late.
--
-- In:  { mechanic }, which is { name, key }.
-- Out: { name, site, seen, jobs, hasLapsed }. Each job is { id, lastEvent } and any completableUntil. `hasLapsed` says that the
--      end of their duty has taken a job, and no event says so yet.

return answer(function(input)
  local mechanic = requireMechanic(input.mechanic)
  local past, jobs, isListed, hasLapsed = readPastJobs(mechanic.key), {}, {}, false
  for _, ids in ipairs({ jobIdsOf(mechanic.key), past.ids }) do
    for _, id in ipairs(ids) do
      local order = not isListed[id] and findOrder(id)
      if order then
        isListed[id] = true
        hasLapsed = hasLapsed or order.extras.mechanicKey == mechanic.key and (tonumber(order.time) or NEVER) <= queue.now
        jobs[#jobs + 1] = { id = order.id, lastEvent = order.lastEvent, completableUntil = completableUntil(order, mechanic) }
      end
    end
  end
  return { name = mechanic.name, site = mechanic.site, seen = past.seen, jobs = jobs, hasLapsed = hasLapsed }
end)
