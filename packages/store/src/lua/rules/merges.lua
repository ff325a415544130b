-- What a further report does to an order: one with an id that leads to it, or with its defect.

local function isWorse(report, band, outOfService)
  return BAND_RANK[report.band] < BAND_RANK[band] or report.outOfService ~= nil and outOfService ~= '1'
end

-- A list of names and the list of their keys, with those of `names` and `nameKeys` that it lacks added.
local function unite(ownNames, ownKeys, names, nameKeys)
  local united, unitedKeys, has = ownNames, split(ownKeys), setOf(ownKeys)
  for index, key in ipairs(split(nameKeys)) do
    if not has[key] then
      united[#united + 1], unitedKeys[#unitedKeys + 1] = names[index], key
    end
  end
  return united, unitedKeys
end

local function requireAtMost(most, names, field, order)
  if #names > most then
    refuse('mergeTooWide', { id = order.id, most = most, field = field })
  end
end

-- Changes the order, whose details are `fields`, to need the report's skills too. `withSites` adds the report's sites,
-- unless either names none.
local function addDemands(order, fields, report, reported, withSites)
  local names = cjson.decode(reported.skills or '[]')
  local skills, skillKeys =
    unite(cjson.decode(fields.skills or '[]'), order.skillKeys, names, keyOf(table.concat(names, ITEM), report.givenSkillKeys))
  local addedSites = withSites and order.sites ~= '' and report.sites or ''
  local sites, siteKeys = unite(split(order.sites), keyOf(order.sites, order.siteKeys), split(addedSites),
    addedSites == '' and '' or keyOf(addedSites, report.siteKeys))
  requireAtMost(MOST_SKILLS, skills, 'skills', order)
  requireAtMost(MOST_SITES, sites, 'sites', order)
  change(order)
  keepFirstReport(order)
  table.sort(skillKeys)
  fields.skills, order.skillKeys = #skills > 0 and cjson.encode(skills) or nil, table.concat(skillKeys, ITEM)
  if addedSites ~= '' then
    fields.sites, order.sites, order.siteKeys = cjson.encode(sites), table.concat(sites, ITEM), table.concat(siteKeys, ITEM)
  end
end

local function raise(order, fields, report, reported)
  if report.deadline and not order.extras.hardDeadline then
    order.ownDeadline = '1'
    setDeadline(order, report.deadline)
  end
  if BAND_RANK[report.band] < BAND_RANK[order.band] then
    setBand(order, report.band, report.notBefore)
  end
  order.outOfService, fields.summary = report.outOfService or order.outOfService, reported.summary or fields.summary
  local score = math.max(tonumber(fields.severityScore or -1), tonumber(reported.severityScore or -1))
  if score >= 0 then
    fields.severityScore = string.format('%d', report.outOfService and math.max(score, CRITICAL_SCORE) or score)
  end
  if report.id ~= order.id then
    order.extras.raisedBy = report.id
  end
end

-- Keeps the report, and brings into the order what it adds. Returns the report's details, by field.
local function takeIn(order, report, details, raises)
  local fields, reported, extras = detailsOf(order), splitDetails(details), order.extras
  addDemands(order, fields, report, reported, raises)
  keepReport(order, report, details, raises)
  if report.hardDeadline and (not extras.hardDeadline or report.deadline < order.deadline) then
    extras.hardDeadline, order.ownDeadline = true, '1'
    setDeadline(order, report.deadline)
  end
  if raises then
    raise(order, fields, report, reported)
  end
  if BAND_RANK[report.band] < BAND_RANK[extras.reportedBand or order.band] then
    extras.reportedBand = report.band
  end
  order.details = joinDetails(fields)
  return reported
end

-- A known id counts only if it says worse than it has said before, so a nightly feed undoes no retune or correction.
local function reportAgain(order, report, details, by)
  wakeIfDue(order)
  local before, vehicleKey = latestReport(order, report.id), vehicleKeyOf(report)
  if vehicleKey ~= vehicleKeyOf(order) and vehicleKey ~= before.vehicleKey then
    refuse('otherVehicle', { id = report.id, vehicle = order.vehicle, given = report.vehicle })
  elseif not isWorse(report, before.band, before.outOfService) then
    return 'duplicate'
  end
  local raises = isWorse(report, order.band, order.outOfService)
    or isWorse(report, order.extras.reportedBand or order.band, order.outOfService)
  if not raises then
    change(order)
    keepReport(order, report, details)
    return 'duplicate'
  elseif not isOpen(order) then
    refuse('closedButWorse', { id = report.id, state = order.state })
  end
  local was = severityOf(order)
  takeIn(order, report, details, true)
  announceRevision(order, 'raised', by, was, { from = was.band, reportId = report.id ~= order.id and report.id })
  endClaimIfNowCritical(order, was, by)
  return 'raised'
end

local function merge(order, report, details, by)
  wakeIfDue(order)
  local was, extras = severityOf(order), order.extras
  local summary = takeIn(order, report, details, isWorse(report, order.band, order.outOfService)).summary
  extras.reports = (extras.reports or 1) + 1
  extras.notBefore = extras.notBefore and report.notBefore and math.min(extras.notBefore, report.notBefore)
  local reportDueAt = math.max(tonumber(report.reportedAt) or queue.now, report.notBefore or 0)
  setAge(order, tonumber(order.reportedAt), math.min(agesFrom(order), reportDueAt))
  if extras.deferredFor == 'not-due' then
    putBack(order)
  end
  loaded[report.id] = order.id
  setField(keys.records, report.id, MERGED .. order.id)
  announceRevision(order, 'merged', by, was, { reportId = report.id, from = was.band, note = summary and cjson.decode(summary) })
  endClaimIfNowCritical(order, was, by)
end
