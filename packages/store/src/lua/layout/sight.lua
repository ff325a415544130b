-- An order as a caller with limits is shown it: without the id of an earlier order that they may not see, and with word of one
-- that puts its vehicle out of service.

local EARLIER = '"previousOrderId":'

local function recordInSight(id, record)
  local earlierId = string.find(record, EARLIER .. '"', 1, true) and decodeRecord(id, record).extras.previousOrderId
  local earlier = earlierId and findOrder(earlierId)
  if not earlierId or earlier and maySee(earlier) then
    return record
  end
  local from, to = string.find(record, EARLIER .. cjson.encode(earlierId), 1, true)
  return string.sub(record, 1, from - 1) .. EARLIER .. 'null' .. string.sub(record, to + 1)
end

-- Far more than one truck ever has, and it keeps a script short.
local MOST_CRITICALS = 200

-- By vehicle key.
local groundings = {}

local function isGroundedOutOfSight(vehicleKey)
  if groundings[vehicleKey] == nil then
    groundings[vehicleKey] = false
    for _, id in ipairs(criticalsOf(vehicleKey, MOST_CRITICALS)) do
      local critical = findOrder(id)
      if critical and critical.outOfService ~= '' and not maySee(critical) then
        groundings[vehicleKey] = true
        break
      end
    end
  end
  return groundings[vehicleKey]
end

-- Returns the record to attach at that place in the span.
local function showInSight(span, index, id, record)
  if string.find(record, '^%a') and isGroundedOutOfSight(vehicleKeyOf(decodeRecord(id, record))) then
    local place = tostring(index - 1)
    span.liveFacts = span.liveFacts or {}
    span.liveFacts[place] = span.liveFacts[place] or {}
    span.liveFacts[place].isGrounded = true
  end
  return recordInSight(id, record)
end
