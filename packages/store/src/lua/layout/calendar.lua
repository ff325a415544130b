-- When shifts are worked. `Calendar` in core must give the same answers. A mechanic's `shift` is one text, which is quick
-- to read for a whole roster. It has each of their shifts, joined by FIELD. A shift is these, joined by ITEM:
--   timezone, hours, days    as they were given; all of one mechanic's have the same zone
--   from, to                 in minutes after midnight
--   startsOn                 a 1 or a 0 for each day from Monday on
--
-- Lua knows no time zones, so whoever gives a mechanic a shift stores every change of that zone's clocks up to 2200 in
-- `meta`. Each change is the wall time from which it applies, in 13 digits, and then the offset from UTC, in 9 characters.

local ONE_DAY = 86400000

local function zoneField(timezone)
  return 'zone:' .. timezone
end

local function decodeShift(text)
  local timezone, _, _, from, to, startsOn = unpack(split(text))
  return { timezone = timezone, from = tonumber(from), to = tonumber(to), startsOn = startsOn }
end

-- Rules that were stored with no version, by release 0.2.0, may be this new.
local UNDATED_RULES = '2026a'

-- `rules` are { changes, version }. The version is that of the sender's time-zone data, such as 2025a, and sorts by date.
local function saveZoneOf(shift, rules)
  local timezone = decodeShift(split(shift, FIELD)[1]).timezone
  local versionField = 'zoneVersion:' .. timezone
  local changes, version = unpack(redis.call('HMGET', keys.meta, zoneField(timezone), versionField))
  if not changes or rules.version > (version or UNDATED_RULES) then
    redis.call('HSET', keys.meta, zoneField(timezone), rules.changes, versionField, rules.version)
  end
end

local calendars = { zones = {}, spells = {} }

-- A wall time is the epoch time that it would be in UTC.
local function instantOf(timezone, wall)
  local changes, width = calendars.zones[timezone] or redis.call('HGET', keys.meta, zoneField(timezone)), 22
  calendars.zones[timezone] = changes
  local low, high = 0, #changes / width - 1
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if tonumber(string.sub(changes, middle * width + 1, middle * width + 13)) <= wall then
      low = middle
    else
      high = middle - 1
    end
  end
  return wall - tonumber(string.sub(changes, low * width + 14, (low + 1) * width))
end

-- When the shift that starts on a day opens and closes, or nil on a day off. Day 0, in 1970, was a Thursday.
local function shiftOn(shift, day)
  local weekday = (day + 3) % 7 + 1
  if string.sub(shift.startsOn, weekday, weekday) == '1' then
    return instantOf(shift.timezone, day * ONE_DAY + shift.from * 60000), instantOf(shift.timezone, day * ONE_DAY + shift.to * 60000)
  end
end

-- The one day's work, of any of these shifts, that is under way at `time`, or else the next.
local function workFrom(shifts, time)
  local firstOpens, firstCloses = math.huge, nil
  for _, shift in ipairs(shifts) do
    -- Last night's shift, in a zone far behind UTC, began two UTC days ago.
    local day, opens, closes = math.floor(time / ONE_DAY) - 3
    repeat
      day = day + 1
      opens, closes = shiftOn(shift, day)
    until opens and closes > math.max(time, opens)
    if opens < firstOpens then
      firstOpens, firstCloses = opens, closes
    end
  end
  return firstOpens, firstCloses
end

-- Shifts repeat every week, though a change of the clocks can close one week's gap. So duty that is unbroken for this long
-- never ends.
local ENDLESS_SPELL = 15 * ONE_DAY

local function findShiftSpell(text, time)
  local shifts = split(text, FIELD)
  for index, shift in ipairs(shifts) do
    shifts[index] = decodeShift(shift)
  end
  local opens, closes = workFrom(shifts, time)
  while closes - opens < ENDLESS_SPELL do
    local nextOpens, nextCloses = workFrom(shifts, closes)
    if nextOpens > closes then
      return { opens, closes }
    end
    closes = nextCloses
  end
  return { 0, NEVER }
end

-- A spell is an unbroken stretch on duty, which may span several shifts. This gives the start and end of the one that is
-- under way at `time`, or else of the next.
local function shiftSpellFrom(shift, time)
  -- A large roster has few shifts.
  local spells = calendars.spells[shift] or {}
  calendars.spells[shift], spells[time] = spells, spells[time] or findShiftSpell(shift, time)
  return spells[time][1], spells[time][2]
end
