#!lua flags=allow-oom
-- Writes the release of any job that the end of a mechanic's duty has taken, and records how far they have been told.
--
-- In:  { mechanic }, which is { name, key }, and any `seen`, the id of an event.
-- Out: {}.

return write(function(input)
  local mechanic = requireMechanic(input.mechanic)
  if input.seen and not readEvent(input.seen) then
    refuse('noSuchEvent', { id = input.seen })
  end
  jobsOf(mechanic)
  if input.seen then
    local past = readPastJobs(mechanic.key)
    past.seen = input.seen
    savePastJobs(mechanic.key, past)
  end
  return {}
end)
