-- How later reports add skills and sites to an order. Any that are not added can still be read in the report.

-- Adds to an order's names, and to their keys, those of `names` that it lacks, until it has `most`. Returns both lists.
local function unite(ownNames, ownKeys, names, nameKeys, most)
  local united, unitedKeys, has = ownNames, split(ownKeys), setOf(ownKeys)
  for index, key in ipairs(nameKeys) do
    if not has[key] and #united < most then
      united[#united + 1], unitedKeys[#unitedKeys + 1] = names[index], key
    end
  end
  return united, unitedKeys
end

-- The names of a report's skills, and their keys. It takes the report or its facts, and its details by field.
local function skillsIn(report, reported)
  local names = cjson.decode(reported.skills or '[]')
  return names, split(keyOf(table.concat(names, ITEM), report.givenSkillKeys))
end

-- `fields` are the order's details.
local function setSkills(order, fields, names, skillKeys)
  table.sort(skillKeys)
  fields.skills, order.skillKeys = #names > 0 and cjson.encode(names) or nil, table.concat(skillKeys, ITEM)
end

local function addSkills(order, fields, report, reported)
  local names, skillKeys = skillsIn(report, reported)
  setSkills(order, fields, unite(cjson.decode(fields.skills or '[]'), order.skillKeys, names, skillKeys, MOST_SKILLS))
end

-- It adds none if the order or the report names none.
local function addSites(order, fields, report)
  if order.sites ~= '' and report.sites then
    local sites, siteKeys = unite(split(order.sites), keyOf(order.sites, order.siteKeys), split(report.sites),
      split(keyOf(report.sites, report.siteKeys)), MOST_SITES)
    fields.sites, order.sites, order.siteKeys = cjson.encode(sites), table.concat(sites, ITEM), table.concat(siteKeys, ITEM)
  end
end

-- Of a withdrawn report's skills, those that the order has for no other reason: their keys, by their names in lower case.
local function skillsOnlyOf(order, facts, details)
  local only, has, chosen = {}, setOf(order.skillKeys), setOf(order.extras.chosenSkillKeys or '')
  local names, skillKeys = skillsIn(facts, splitDetails(details))
  for index, key in ipairs(skillKeys) do
    only[string.lower(names[index])] = has[key] and not chosen[key] and key or nil
  end
  -- The latest go first, since a sync withdraws the oldest first.
  for number = order.extras.keptReports, 1, -1 do
    -- Thousands of reports can't be read in one script, and the skills then stay.
    if not next(only) or order.extras.keptReports - number >= BUDGET then
      return {}
    end
    local other, text = readReport(order, number)
    if not other.withdrawnAt and other.id ~= facts.id then
      local otherNames, otherKeys = skillsIn(other, splitDetails(text))
      local wanted = setOf(string.lower(table.concat(otherNames, ITEM)) .. ITEM .. table.concat(otherKeys, ITEM))
      for name, key in pairs(only) do
        only[name] = not (wanted[name] or wanted[key]) and key or nil
      end
    end
  end
  return only
end

-- Takes back the skills that only a withdrawn report added. If there are any, returns its event's `before` and `after`.
local function takeBackSkills(order, facts, details)
  local only, fields = skillsOnlyOf(order, facts, details), detailsOf(order)
  local before, names, skillKeys, isDropped = fields.skills or '[]', {}, {}, {}
  for _, name in ipairs(cjson.decode(before)) do
    local key = only[string.lower(name)]
    if key then
      isDropped[key] = true
    else
      names[#names + 1] = name
    end
  end
  if next(isDropped) then
    for _, key in ipairs(split(order.skillKeys)) do
      skillKeys[#skillKeys + 1] = not isDropped[key] and key or nil
    end
    setSkills(order, fields, names, skillKeys)
    order.details = joinDetails(fields)
    return '{"skills":' .. before .. '}', '{"skills":' .. (fields.skills or '[]') .. '}'
  end
end
