-- Which mechanic gets which order. Assignment and the offer of swaps both go by this, so they agree on who is free.
--
-- A taker is a mechanic with `jobs` in hand and room for more. A pool holds takers by scope and by skill, so that finding who can
-- do a job does not mean asking each of them. A job here is { band, skillKeys, scopes }.

local function asTaker(mechanic, jobs)
  return { mechanic = mechanic, jobs = jobs, bands = bandsOf(mechanic), planned = {} }
end

local function skillsOf(taker)
  taker.skills = taker.skills or setOf(taker.mechanic.skillKeys)
  return taker.skills
end

local function hasRoomFor(taker, band)
  return taker.jobs < taker.mechanic.capacity and taker.bands[band]
end

-- `colleagues` are all who are on duty. Without them, takers are chosen in the order given.
local function poolOf(takers, colleagues)
  local crews = {}
  for _, taker in ipairs(takers) do
    local siteKey = taker.mechanic.siteKey
    local scope = siteKey and '=' .. siteKey or ALL_SITES
    crews[scope] = crews[scope] or { able = { [''] = {} } }
    table.insert(crews[scope].able[''], taker)
  end
  crews[ANY_SITE] = takers[1] and { able = { [''] = takers } }
  return { crews = crews, colleagues = colleagues, tried = {} }
end

-- The pool of those on duty with room. `jobsHeld` gives how many jobs each of some mechanics has, by their keys.
local function freePool(roster, jobsHeld)
  local onDuty, mechanicKeys, free = {}, {}, {}
  for _, mechanic in ipairs(roster) do
    if catchUpDuty(mechanic) <= queue.rawTime then
      onDuty[#onDuty + 1], mechanicKeys[#mechanicKeys + 1] = mechanic, mechanic.key
    end
  end
  for index, count in ipairs(jobsHeld(mechanicKeys)) do
    local jobs = tonumber(count) or 0
    free[#free + 1] = jobs < onDuty[index].capacity and asTaker(onDuty[index], jobs) or nil
  end
  -- Who is asked first to pass a critical on must not depend on the order in which Redis keeps a hash.
  table.sort(free, function(one, other) return one.mechanic.key < other.mechanic.key end)
  return poolOf(free, onDuty)
end

-- A crew is the takers of one scope. This gives those who have each skill.
local function bySkillIn(crew)
  if not crew.bySkill then
    crew.bySkill = {}
    for _, taker in ipairs(crew.able['']) do
      for skill in pairs(skillsOf(taker)) do
        local takers = crew.bySkill[skill] or {}
        takers[#takers + 1], crew.bySkill[skill] = taker, takers
      end
    end
  end
  return crew.bySkill
end

local function thoseWith(takers, skills)
  for _, skill in ipairs(skills) do
    local kept = {}
    for index = 1, #takers do
      if takers[index].skills[skill] then
        kept[#kept + 1] = takers[index]
      end
    end
    takers = kept
  end
  return takers
end

-- Those in a crew who have all of some skills. Lists of skills are sorted, so many share a start, which is worked out once.
local function ableIn(crew, skillKeys)
  if not crew.able[skillKeys] then
    local others, last = string.match(skillKeys, '^(.*)\30(.*)')
    local able = bySkillIn(crew)[last or skillKeys] or {}
    if others then
      local ableForOthers = ableIn(crew, others)
      able = #ableForOthers <= #able and thoseWith(ableForOthers, { last }) or thoseWith(able, split(others))
    end
    crew.able[skillKeys] = able
  end
  return crew.able[skillKeys]
end

-- Calls `found` with each taker who has a job's site and skills, until it returns something.
local function findAble(pool, job, found)
  for _, scope in ipairs(job.scopes) do
    local takers = pool.crews[scope] and ableIn(pool.crews[scope], job.skillKeys) or {}
    for index = 1, #takers do
      batch.cost = batch.cost + 0.02
      local result = found(takers[index])
      if result then
        return result
      end
    end
  end
end

-- What tying this mechanic up would cost the shop: each skill counts for more the fewer there who have it.
local function scarcityOf(pool, taker)
  if not pool.supply then
    pool.supply = {}
    for _, colleague in ipairs(pool.colleagues) do
      local supply = pool.supply[colleague.siteKey] or {}
      for skill in string.gmatch(colleague.skillKeys, '[^\30]+') do
        supply[skill] = (supply[skill] or 0) + 1
      end
      pool.supply[colleague.siteKey] = supply
    end
  end
  taker.scarcity = 0
  for skill in pairs(skillsOf(taker)) do
    taker.scarcity = taker.scarcity + math.floor(1e6 / pool.supply[taker.mechanic.siteKey][skill])
  end
  return taker.scarcity
end

-- Someone idle before someone busy; then the commoner skills; then the fewer minutes worked.
local function suitsBetter(pool, one, other)
  if one.jobs ~= other.jobs then
    return one.jobs < other.jobs
  end
  local scarcity, otherScarcity = one.scarcity or scarcityOf(pool, one), other.scarcity or scarcityOf(pool, other)
  if scarcity ~= otherScarcity then
    return scarcity < otherScarcity
  elseif one.mechanic.workedMs ~= other.mechanic.workedMs then
    return one.mechanic.workedMs < other.mechanic.workedMs
  end
  return one.mechanic.key < other.mechanic.key
end

-- The taker with room who suits a job best, leaving out any in the set `barred`.
local function bestTaker(pool, job, barred)
  local best
  findAble(pool, job, function(taker)
    if hasRoomFor(taker, job.band) and not (barred and barred[taker]) and (not best or suitsBetter(pool, taker, best)) then
      best = taker
    end
    return best and not pool.colleagues
  end)
  return best
end

local function planFor(pool, job)
  -- With nobody free, someone may become so if a critical that is planned for them can go to a colleague.
  job.taker = bestTaker(pool, job) or findAble(pool, job, function(taker)
    if taker.bands.critical and not pool.tried[taker] then
      pool.tried[taker] = true
      for index, planned in ipairs(taker.planned) do
        if planFor(pool, planned) then
          table.remove(taker.planned, index)
          taker.jobs = taker.jobs - 1
          return taker
        end
        planned.taker = taker
      end
    end
  end)
  if job.taker then
    table.insert(job.taker.planned, job)
    job.taker.jobs = job.taker.jobs + 1
  end
  return job.taker
end

-- Finds a mechanic for a critical, as its `taker`. It may move criticals that were planned earlier to other mechanics, but
-- never leaves one of them with nobody.
local function planCritical(pool, job)
  local planned = planFor(pool, job)
  -- After a failure no plan has changed, so the mechanics who could not be freed need not be tried again.
  pool.tried = planned and {} or pool.tried
  return planned
end
