-- Separators, which no name can hold, and the few text helpers that go with them.

-- Between the fields of a record or an index entry.
local FIELD = '\31'

-- Between the names of a list.
local ITEM = '\30'

-- Sorts after every byte of UTF-8, so `prefix .. LAST` ends the range that starts with `prefix`.
local LAST = '\255'

local function split(list)
  local names = {}
  for name in string.gmatch(list, '[^\30]+') do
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

-- What follows `prefix` in the members of a sorted set that is ordered by bytes. A `count` of -1 is all of them.
local function suffixesOf(key, prefix, count)
  local members = redis.call('ZRANGEBYLEX', key, '[' .. prefix, '(' .. prefix .. LAST, 'LIMIT', '0', count)
  for index, member in ipairs(members) do
    members[index] = string.sub(member, #prefix + 1)
  end
  return members
end
