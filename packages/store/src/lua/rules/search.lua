-- Finds the best orders in `routes`, without a scan and without the scheduler. A group has any orders at the front first,
-- and then the oldest, so its first entry is its best, and the best order of all is the first of some group.

-- An order's lane and `rankedAt` as one number of 15 digits. The time is counted from long before 1970, which a head start
-- can pass on a manual clock. Within a band, the number grows with the time from which an order ages.
local function rankNumberOf(band, since, asOf)
  local age = asOf - since
  return laneAt(band, age) * 1e14 + 1e13 + since - (headStartAt(band, age) or 0)
end

-- Makes `entry` the group's head. Its `rank` is that number, its deadline and its sequence: digits of a fixed width, so any
-- locale sorts them alike. ../../reads/ranked.ts writes the same text. A head has either `agesFrom` or `front`.
local function setHead(group, entry)
  group.entry = entry
  if entry then
    group.place, group.id = decodeRoutePlace(entry, group.prefix)
    group.agesFrom = tonumber(string.sub(group.place, 1, 13))
    group.front = not group.agesFrom
    group.rank = group.front and ESCALATED .. '00' .. string.sub(group.place, 2)
      or string.format('%015d', rankNumberOf(group.band, group.agesFrom, group.asOf)) .. string.sub(group.place, 14)
  end
end

local function readOn(group, from)
  group.ahead = redis.call('ZRANGEBYLEX', keys.routes, from, '(' .. group.prefix .. LAST, 'LIMIT', '0', group.stride)
  group.position, group.spent = 1, false
  setHead(group, group.ahead[1])
end

-- Moves the head to the first entry from `place` on. It reads just that one, since of many groups few give an order.
local function skipTo(group, place)
  group.stride = 1
  readOn(group, '[' .. group.prefix .. place)
end

-- Moves on to the group's next entry. Each read from Redis is twice the size of the last, so few entries are read and left
-- unused.
local function advance(group)
  if group.ahead and group.position < #group.ahead then
    group.position, group.spent = group.position + 1, false
    setHead(group, group.ahead[group.position])
  else
    group.stride = group.stride * 2
    readOn(group, '(' .. group.entry)
  end
end

-- The first of `needed` that is not in `skills`, as the length of `needed` up to the end of that skill.
local function firstLacking(needed, skills)
  for skill, after in string.gmatch(needed, '([^\30]+)()') do
    if not skills[skill] then
      return after - 1
    end
  end
  return nil
end

-- Acts as the set of all skills that pass `test`.
local function skillsWhere(test)
  return setmetatable({}, {
    __index = function(skills, skill)
      skills[skill] = test(skill) or false
      return skills[skill]
    end,
  })
end

-- How many times the script has sought a group.
local seeks = { count = 0 }

-- A script that does several searches stops between two of them once this is true, and its caller asks for the rest.
local function hasSearchedEnough()
  return seeks.count >= MOST_SKILL_GROUPS / 2
end

-- Adds to `groups` those in a scope whose band is in `bands`, and that need no more than `skills` (nil allows any).
local function findGroups(groups, state, scope, bands, skills)
  local base = routeBase(state, scope)
  local from, to = '[' .. base, '(' .. base .. LAST
  local unskilled = skills and next(skills) == nil and not getmetatable(skills)
  while true do
    local entry = redis.call('ZRANGEBYLEX', keys.routes, from, to, 'LIMIT', '0', '1')[1]
    seeks.count = seeks.count + 1
    if not entry then
      return groups
    end
    local band, needed, prefix = decodeRouteGroup(entry, base)
    local letter, lacking = BAND_LETTER[band], skills and firstLacking(needed, skills)
    if bands[band] and not lacking then
      local mark, skillKeys = splitMark(needed)
      local group = { prefix = prefix, scope = scope, band = band, skillKeys = skillKeys, mark = mark, asOf = queue.now, stride = 4 }
      setHead(group, entry)
      groups[#groups + 1] = group
    end
    if bands[band] and not unskilled then
      -- A space sorts just after both separators. So this skips the group, or, if a skill is lacking, every group whose
      -- skills are the same up to that one.
      from = '[' .. base .. letter .. string.sub(needed, 1, lacking or -1) .. ' '
    elseif band == 'minor' then
      return groups
    else
      from = '[' .. base .. letter .. LAST
    end
  end
end

-- The groups open to a list of sites, or to any site when it is nil.
local function groupsAt(state, siteKeys, bands, skills)
  local groups = findGroups({}, state, ANY_SITE, bands, skills)
  if not siteKeys then
    return findGroups(groups, state, ALL_SITES, bands, skills)
  end
  for _, siteKey in ipairs(siteKeys) do
    findGroups(groups, state, '=' .. siteKey, bands, skills)
  end
  return groups
end

-- The group with the best head. A caller that takes that head marks the group as `spent`.
local function bestGroup(heap)
  if heap[1] and heap[1].spent then
    advance(heap[1])
    if not heap[1].entry then
      heap[1] = heap[#heap]
      heap[#heap] = nil
    end
    sink(heap, 1)
  end
  return heap[1]
end

-- The ids of the best `count` orders in `groups`, their entries, and the last one's rank. An order at several sites is given once.
-- With a `lane`, it stops at the first order in another.
local function bestIds(groups, count, lane)
  local heap, ids, entries, rank = heapOf(groups), {}, {}, nil
  while #ids < count do
    local group = bestGroup(heap)
    if not group or lane and string.sub(group.rank, 1, 1) ~= lane then
      break
    end
    group.spent = true
    if group.rank ~= rank then
      ids[#ids + 1], entries[#ids + 1], rank = group.id, group.entry, group.rank
    end
  end
  return ids, entries, rank
end

-- False for the made-up skills that say where an order's vehicle is; see ../layout/marks.lua.
local function isRealSkill(skill)
  return string.sub(skill, 1, #AWAY) ~= AWAY
end

-- For each band, the point in its groups before which entries rank ahead of `rank`. It is a time, followed by a deadline
-- and a sequence if an entry could have that very rank. A binary search finds it, with no call to Redis.
local function placesAt(rank, asOf)
  local wanted, places = tonumber(string.sub(rank, 1, 15)), {}
  for band in pairs(ALL_BANDS) do
    local low, high = 0, NEVER
    while low < high do
      local middle = math.floor((low + high) / 2)
      if rankNumberOf(band, middle, asOf) < wanted then
        low = middle + 1
      else
        high = middle
      end
    end
    places[band] = stamp(low) .. (rankNumberOf(band, low, asOf) == wanted and string.sub(rank, 16) or '')
  end
  local pastLaneStart = wanted - ESCALATED * 1e14
  if pastLaneStart <= FRONT_RANKS['part-done'] then
    local place = pastLaneStart < 0 and '' or frontStamp(pastLaneStart) .. string.sub(rank, 16)
    places.major, places.minor = place, place
  end
  return places
end

-- Groups that exist only because of where a vehicle is are not counted, since they come and go without any new order.
local function countSkillGroups()
  local groups, ordinary = {}, skillsWhere(isRealSkill)
  for state in pairs(ROUTED_STATES) do
    findGroups(groups, state, ANY_SITE, ALL_BANDS, ordinary)
    findGroups(groups, state, ALL_SITES, ALL_BANDS, ordinary)
  end
  return #groups
end
