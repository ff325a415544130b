-- What is kept of the fleet's own systems. Both keys are by a row's id, and retention deletes an entry with its order.
--
--   `lastRows`   what the source last said, as a JSON object of strings. The producer's sync/last-row.ts writes and compares it.
--   `leftOver`   what syncs have left for a person, as a JSON list. See `LeftOver` in ../../reads/left-over.ts.

-- The source that a sync names, if it does.
local function namedSource()
  return call.input.source ~= '' and call.input.source or nil
end

local function forgetRows(ids)
  callWith('HDEL', keys.lastRows, ids)
  callWith('HDEL', keys.leftOver, ids)
end
