-- Keeps a truck's criticals at the site that has it, while someone on duty there could take them, busy or not. Assignment and
-- swaps both go by this. A job here is as in matching.lua, with its `vehicleKey`.

-- `firstOn` has, by vehicle key, the first job that this script has planned.
local keeping = { firstOn = {} }

-- The scopes of the mechanics who may take work that must stay at a site: that site's, and those whose site is not known.
local function scopesAt(siteKey)
  return { '=' .. siteKey, ALL_SITES }
end

local function couldTakeCritical(siteKey, skillKeys)
  if not keeping.onDuty then
    local takers = {}
    for _, mechanic in ipairs(readRoster()) do
      takers[#takers + 1] = bandsOf(mechanic).critical and isOnDuty(mechanic) and asTaker(mechanic, 0) or nil
    end
    keeping.onDuty = poolOf(takers)
  end
  local crew = keeping.onDuty.crews['=' .. siteKey]
  return crew and ableIn(crew, skillKeys)[1] ~= nil
end

-- The site that will have a vehicle once the jobs planned so far are given out.
local function siteToHave(vehicleKey)
  local where, stay = whereIs(placeOf(vehicleKey))
  local first = keeping.firstOn[vehicleKey]
  local firstSite = first and first.taker.mechanic.siteKey
  if not firstSite or decodeWhereabouts(where.whereabouts or '') or stay and hasJob(stay) then
    return where.siteKey
  end
  -- Others now count on that job to bring the truck there, so it may no longer be moved to another site.
  first.scopes = scopesAt(firstSite)
  return firstSite
end

-- Limits a critical to the site that has its truck, if someone on duty there could take it. True if it did.
local function keepWithTruck(job)
  local siteKey = siteToHave(job.vehicleKey)
  for _, scope in ipairs(siteKey and job.scopes or {}) do
    if (scope == ANY_SITE or scope == '=' .. siteKey) and couldTakeCritical(siteKey, job.skillKeys) then
      job.scopes = scopesAt(siteKey)
      return true
    end
  end
  return false
end

-- As `planCritical`, for a job that `keepWithTruck` has seen.
local function planOnTruck(pool, job)
  local taker = planCritical(pool, job)
  keeping.firstOn[job.vehicleKey] = keeping.firstOn[job.vehicleKey] or taker and job
  return taker
end
