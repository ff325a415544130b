-- An order's record as a caller with limits is shown it: without the id of an earlier order that they may not see.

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
