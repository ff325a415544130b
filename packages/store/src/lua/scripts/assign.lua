#!lua flags=allow-oom
-- Hands waiting orders to free mechanics: criticals first, then what is open on a truck that is in their shop, then the rest in
-- turn. Whoever is still idle after that takes over a job that an off-duty colleague has begun.
--
-- In:  { by, tokenPrefix } for the whole roster or that of `rosterSites`. With `mechanic`, a person as jobs.lua describes, and any
--      `bands`, it is for that one's next job.
-- Out: { timeAndPolicy, orders, again, idle }. `again` means that another call may hand out more.

-- Choosing among a large roster takes time, so one call hands out no more than this.
local MOST_A_CALL = 25

local ROUTINE_BANDS = { major = true, minor = true }

-- `handedOut` lists the ids that this call has given out. `spokenFor` is the set of those, and of the criticals that it has
-- planned or is keeping for their truck's site.
local handedOut, spokenFor = {}, {}

local function mustStop(count)
  return count == MOST_A_CALL or count > 0 and overBudget()
end

local function namedPool(person, bands)
  local mechanic = entryFor(person)
  if not mechanic then
    if caller.mechanicKey or not isOwnSite(person.siteKey) then
      refuse('strangerNotAllowed', { mechanic = person.name })
    end
    mechanic, person.skillKeys, person.capacity = person, person.skillKeys or '', 1
  end
  local busy = whyBusy(mechanic)
  if busy then
    error(busy)
  end
  local taker, asked = asTaker(mechanic, countJobsOf(mechanic.key)), bandsOf({ bands = bands })
  -- There is room for just this one job.
  mechanic.capacity = taker.jobs + 1
  taker.bands = {
    critical = asked.critical and taker.bands.critical,
    major = asked.major and taker.bands.major,
    minor = asked.minor and taker.bands.minor,
  }
  return poolOf({ taker })
end

local function workloadsOf(mechanicKeys)
  return getFields(keys.workloads, mechanicKeys)
end

-- Gives a crew the `groups` for which one of its members has the skills.
local function findGroupsFor(crew, scope, bands)
  local siteKeys = scope ~= ANY_SITE and scope ~= ALL_SITES and { [string.sub(scope, 2)] = true }
  local found = findGroups({}, 'waiting', scope, bands, skillsWhere(function(skill)
    return isMarkFor(skill, siteKeys) or bySkillIn(crew)[skill] ~= nil
  end))
  crew.groups = {}
  for _, group in ipairs(found) do
    if ableIn(crew, group.skillKeys)[1] then
      local siteKey = group.mark and siteInMark(group.mark)
      group.isKept = siteKey and (group.band ~= 'critical' or couldTakeCritical(siteKey, group.skillKeys))
      group.scopes = group.isKept and scopesAt(siteKey) or { scope }
      table.insert(crew.groups, group)
    end
  end
end

-- The group with the best head among those of some crews that pass `test`.
local function bestWhere(crews, test)
  local best
  for _, crew in pairs(crews) do
    for _, group in ipairs(crew.groups) do
      -- An order at several sites is in a group at each, and may have gone out through another.
      while group.entry and spokenFor[group.id] do
        advance(group)
      end
      if group.entry and (not best or group.rank < best.rank) and test(group) then
        best = group
      end
    end
    batch.cost = batch.cost + #crew.groups / 40
  end
  if best and not ordersAtHead(keys.routes, { best.entry }, idInRouteEntry)[1] then
    spokenFor[best.id] = true
    return bestWhere(crews, test)
  end
  return best
end

-- Whether anyone able to do a group's work passes `test`. If not, nobody will for the rest of this call, so it is dropped.
local function hasTaker(pool, group, test)
  group.entry = findAble(pool, group, test) and group.entry
  return group.entry
end

-- A group's first order, as matching takes it. Any of its sites may have the best taker.
local function headOf(group)
  local order = findOrder(group.id)
  local scopes = group.isKept and group.band ~= 'critical' and group.scopes or sitesOf(demandsOf(order)).scopes
  return { order = order, vehicleKey = vehicleKeyOf(order), band = group.band, skillKeys = group.skillKeys, scopes = scopes }
end

-- True if that has moved a truck on which a critical is still waiting.
local function give(pool, order, mechanic, outOfTurn)
  local input, from = call.input, order.state == 'assigned' and order.holder
  local token, reason = input.tokenPrefix .. #handedOut + 1, outOfTurn and SAME_VISIT or from and from .. ' is off duty'
  if not isRostered(mechanic) then
    requireDescribed(mechanic, order)
  end
  if not from then
    claim(order, mechanic.name, token, input.by, given({ reason = reason, takenAt = mechanic.site }))
  end
  handedOut[#handedOut + 1], spokenFor[order.id] = order.id, true
  -- The vehicle's other orders have moved to the groups of its visit.
  local stale, movesCritical = {}, false
  for _, marked in ipairs(giveJob(order, mechanic, token, input.by, { reason = reason, from = from }, outOfTurn)) do
    for _, scope in ipairs(marked.state == 'waiting' and sitesOf(demandsOf(marked)).scopes or {}) do
      stale[scope] = pool.crews[scope]
    end
    movesCritical = movesCritical or marked.state == 'waiting' and marked.band == 'critical' and not spokenFor[marked.id]
  end
  for scope, crew in pairs(stale) do
    findGroupsFor(crew, scope, ROUTINE_BANDS)
    batch.cost = batch.cost + #crew.groups
  end
  return movesCritical
end

-- All are planned before any is given out, so that the only mechanic who can do a later critical is kept free for it.
-- False if a truck's other criticals must be looked at again, once they have been marked with where it now is.
local function giveCriticals(pool)
  local function mayTake(taker)
    return taker.bands.critical and not pool.tried[taker]
  end
  local planned, isSettled = {}, true
  while isSettled and not mustStop(#planned) do
    local group = bestWhere(pool.crews, function(group) return group.band == 'critical' and hasTaker(pool, group, mayTake) end)
    if not group then
      break
    end
    local job = headOf(group)
    local isKept = keepWithTruck(job)
    planned[#planned + 1] = planOnTruck(pool, job) and job or nil
    -- One that must wait for its truck's site says nothing of the rest of its group, which may go elsewhere.
    spokenFor[group.id] = job.taker ~= nil or isKept
    if isKept and not job.taker then
      -- Skipping these one by one takes time. Once they are marked with where their truck is, a search skips them all at
      -- once.
      batch.cost = batch.cost + 5
      isSettled = not overBudget()
    end
  end
  for _, job in ipairs(planned) do
    isSettled = not give(pool, job.order, job.taker.mechanic) and isSettled
  end
  return isSettled
end

-- The crews that a site's mechanics are in.
local function crewsAt(pool, scopes)
  return { any = pool.crews[ANY_SITE], own = pool.crews[scopes[1]] or pool.crews[ALL_SITES] }
end

local function isEscalatedMajor(group)
  return group.band == 'major' and string.sub(group.rank, 1, 1) == ESCALATED
end

-- Whether an order may not go ahead of another just because its truck is in. None passes a better-ranked hard deadline or
-- part-done job, and an ordinary minor does not pass an escalated major.
local function mayNotPass(group, other)
  return other.front and other.rank < group.rank or isEscalatedMajor(other) and group.band == 'minor' and not group.front
end

-- The groups that a visit's order may have to wait for, by the scopes of those who could take them.
local function urgentGroups(pool)
  local byScope = {}
  for _, crew in pairs(pool.crews) do
    for _, group in ipairs(crew.groups) do
      for _, scope in ipairs(group.entry and (group.front or isEscalatedMajor(group)) and group.scopes or {}) do
        byScope[scope] = byScope[scope] or {}
        table.insert(byScope[scope], group)
      end
    end
  end
  return byScope
end

local function isCalledAway(taker, group, others)
  for _, other in ipairs(others or {}) do
    batch.cost = batch.cost + 0.05
    if mayNotPass(group, other) and taker.bands[other.band] and not firstLacking(other.skillKeys, skillsOf(taker)) then
      return true
    end
  end
end

-- The mechanic for the first order of a group whose truck is in. One who could take an order that it may not pass is left
-- for that.
local function finisherOf(pool, group, urgent)
  local barred = {}
  findAble(pool, group, function(taker)
    local siteKey = taker.mechanic.siteKey
    barred[taker] = hasRoomFor(taker, group.band)
      and (isCalledAway(taker, group, urgent[ANY_SITE]) or isCalledAway(taker, group, urgent[siteKey and '=' .. siteKey or ALL_SITES]))
  end)
  return bestTaker(pool, group, barred)
end

local function isOutOfTurn(pool, group, taker)
  return bestWhere(crewsAt(pool, group.scopes), function(other)
    return other.rank < group.rank and taker.bands[other.band] and findAble(pool, other, function(able) return able == taker end)
  end) ~= nil
end

-- False when there is none that anyone can take.
local function giveRoutine(pool)
  local function isOpenGroup(group)
    return hasTaker(pool, group, function(taker) return hasRoomFor(taker, group.band) end)
  end
  -- This also brings every group's head up to date.
  local group = bestWhere(pool.crews, isOpenGroup)
  if not group then
    return false
  end
  local urgent
  local ofVisit = queue.tracksPlaces and queue.policy.finishVisits ~= false and bestWhere(pool.crews, function(other)
    if not (other.mark and signOf(other.mark) == FINISHING) then
      return false
    end
    urgent = urgent or urgentGroups(pool)
    return finisherOf(pool, other, urgent)
  end)
  local job = headOf(ofVisit or group)
  local taker = ofVisit and finisherOf(pool, ofVisit, urgent) or bestTaker(pool, job)
  local outOfTurn = ofVisit and isOutOfTurn(pool, ofVisit, taker)
  taker.jobs = taker.jobs + 1
  give(pool, job.order, taker.mechanic, outOfTurn)
  return true
end

-- The jobs that wait for mechanics who are due back, at sites where someone may be idle; worst and then oldest first.
local function jobsLeftOver(pool, roster)
  local absent, jobs = {}, {}
  for _, mechanic in ipairs(roster) do
    local opens = pool.crews['=' .. mechanic.siteKey] and spellFrom(mechanic, queue.rawTime) or NEVER
    absent[#absent + 1] = opens > queue.rawTime and opens < NEVER and mechanic.key or nil
  end
  for index, workload in ipairs(workloadsOf(absent)) do
    for _, id in ipairs(workload and jobIdsOf(absent[index]) or {}) do
      jobs[#jobs + 1] = findOrder(id) or nil
    end
  end
  table.sort(jobs, function(one, other)
    return BAND_RANK[one.band] .. stamp(agesFrom(one)) .. one.sequence
      < BAND_RANK[other.band] .. stamp(agesFrom(other)) .. other.sequence
  end)
  return jobs
end

local function takeOver(pool, roster)
  for _, order in ipairs(jobsLeftOver(pool, roster)) do
    local siteKey = order.extras.siteKey
    local where = whereIs(placeOf(vehicleKeyOf(order)))
    local taker = where.whereabouts ~= AWAY and (where.siteKey or siteKey) == siteKey
      and bestTaker(pool, { band = order.band, skillKeys = order.skillKeys, scopes = { '=' .. siteKey } })
    if taker and taker.jobs == 0 and not mustStop(#handedOut) then
      taker.jobs = 1
      give(pool, order, taker.mechanic)
    end
  end
end

return write(function(input)
  local bands, unsettled = wake(ALL_BANDS)
  local roster = not input.mechanic and readRoster(input.rosterSites and setOf(input.rosterSites))
  local pool = roster and freePool(roster, workloadsOf) or namedPool(input.mechanic, input.bands)
  -- Reading a large roster has used some of this call's time.
  batch.cost = batch.cost + (roster and #roster / 3 or 0)
  for scope, crew in pairs(pool.crews) do
    findGroupsFor(crew, scope, bands)
  end
  unsettled = not giveCriticals(pool) or unsettled
  local again = unsettled or mustStop(#handedOut)
  while not again and giveRoutine(pool) do
    again = mustStop(#handedOut)
  end
  if not again and (roster or #handedOut == 0) then
    takeOver(pool, roster or readRoster())
  end
  request.forgettable = #handedOut == 0
  return {
    timeAndPolicy = timeAndPolicy(), orders = attachOrders(handedOut), again = unsettled or mustStop(#handedOut), idle = idleHint(),
  }
end)
