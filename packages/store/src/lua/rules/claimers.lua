-- What a claimer is given: the best orders that are open to it, or a hint of how long to wait.

-- Before a claim, puts back some of the orders whose lease or deferral has run out, criticals first. Returns the bands that
-- are safe to claim from, and whether any order is still to be put back. While one is, routine work is not safe, since it
-- could go out ahead of that order.
local function wake(bands)
  if batch.requeued or batch.removed[keys.routes] then
    flush()
  end
  if mayHaveDue() then
    return require('rules/wake').wakeDue(bands)
  end
  return bands, false
end

-- A claimer's skills, plus the marks on orders whose vehicle is at one of its sites; see ../layout/marks.lua.
local function skillsOfClaimer(claimer)
  local skills = claimer.skillKeys and setOf(claimer.skillKeys) or skillsWhere(isRealSkill)
  return not queue.tracksPlaces and skills or skillsWhere(function(skill)
    return skills[skill] or not isRealSkill(skill)
      and require('layout/marks').isMarkFor(skill, claimer.siteKeys and setOf(table.concat(claimer.siteKeys, ITEM)))
  end)
end

-- The ids of the orders that a claimer should have next, of those in `bands`, which it loads. If it has met an entry with no
-- order, it gives none, and says to look again.
local function bestFor(claimer, bands)
  local ids, entries = bestIds(groupsAt('waiting', claimer.siteKeys, bands, skillsOfClaimer(claimer)), claimer.count)
  loadOrders(ids)
  for index = 1, #ids do
    if type(loaded[ids[index]]) ~= 'table' then
      require('layout/listed').ordersAtHead(keys.routes, entries, require('layout/routes').idInRouteEntry)
      return {}, true
    end
  end
  return ids, false
end

-- What an idle claimer needs to know: the last event that it has no need to read, and how long until time may bring work.
local function idleHint()
  local waitMs = math.min(queue.nextWake - queue.rawTime, queue.nextLapse - queue.steadyTime)
  return { after = lastEventId(), waitMs = waitMs, manual = queue.manual }
end
