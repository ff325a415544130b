#!lua flags=allow-oom
-- One bounded step of the migration from format 2 to format 3. It runs when Redis is full, since until it has finished
-- nothing can make room.
--
-- In:  { migrating: true }.
-- Out: see `migrate` in ../lua/rules/migration.lua.

-- The events up to this one were written by an earlier release, and say less than later ones do.
local function markLastOldEvent()
  redis.call('HSET', keys.meta, 'format3After', lastEventId())
end

return migrate(3, {
  markLastOldEvent,
})
