-- Separators, which no name can hold, and the few text helpers that go with them.

-- Between the fields of a record or an index entry.
local FIELD = '\31'

-- Between the names of a list.
local ITEM = '\30'

-- Sorts after every byte of UTF-8, so `prefix .. LAST` ends the range that starts with `prefix`.
local LAST = '\255'

local function split(list, separator)
  separator = separator or ITEM
  if not string.find(list, separator, 1, true) then
    return { list ~= '' and list or nil }
  end
  local names = {}
  for name in string.gmatch(list, '[^' .. separator .. ']+') do
    names[#names + 1] = name
  end
  return names
end

local function setOf(list)
  local set = {}
  for name in string.gmatch(list, '[^\30]+') do
    set[name] = true
  end
  return set
end

-- What a name, or a list of names, is matched by. The client sends a key only when it is not the ASCII lower case.
local function keyOf(name, key)
  return (key or '') ~= '' and key or string.lower(name)
end

-- Later than any time that can be stored.
local NEVER = 9999999999999

local stamps = {}

-- A time as 13 digits, so that times sort as text. The orders of a batch mostly share theirs.
local function stamp(ms)
  local text = stamps[ms]
  if not text then
    text = string.format('%013d', ms)
    stamps[ms] = text
  end
  return text
end
