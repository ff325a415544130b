-- Adds orders to a reply. Each function returns where they lie among its attachments.

local function addLiveFacts(span, index, id, record)
  -- Until all that is due has been woken, an order may still lack the mark that says where its vehicle is; see marks.lua.
  local mayLackMark = queue.tracksPlaces and queue.now >= queue.nextWake and string.find(record, '^%a')
  if mayLackMark or string.find(record, '"mark":', 1, true) or string.find(record, '^assigned') then
    span.liveFacts = span.liveFacts or {}
    span.liveFacts[tostring(index - 1)] = require('layout/live-facts').liveFactsOf(decodeRecord(id, record))
  end
end

local function recordToShow(span, index, id, record)
  return caller.sites and require('layout/sight').showInSight(span, index, id, record) or record
end

-- Adds orders to the reply as they stand now, two lines each.
local function attachOrders(ids)
  flush()
  local details, size = getFields(keys.orders, ids), #attachments
  local span = { from = size, count = #ids }
  for index = 1, #ids do
    addLiveFacts(span, index, ids[index], loaded[ids[index]].record)
    attachments[size + 2 * index - 1] = recordToShow(span, index, ids[index], loaded[ids[index]].record)
    attachments[size + 2 * index] = details[index]
  end
  return span
end

-- An order's details may be 64 KiB, so a read that gives `mostBytes` fetches them in steps, and stops once it has passed that.
local DETAILS_A_STEP = 32

local function detailsWithin(ids, mostBytes)
  local details, bytes = {}, 0
  while #details < #ids and bytes < mostBytes do
    for _, text in ipairs(getFields(keys.orders, { unpack(ids, #details + 1, math.min(#details + DETAILS_A_STEP, #ids)) })) do
      details[#details + 1], bytes = text, bytes + #(text or '')
    end
  end
  return details
end

-- The same as `attachOrders` for a script that changes nothing, which need not decode them. An unknown id gives two empty lines.
-- `brief` puts the id as JSON in place of the details, which may be large, and which counting does not need.
-- If they are too large, it attaches none, and says how many to ask for instead.
local function attachStored(ids, brief)
  local details = brief or detailsWithin(ids, call.input.mostBytes or math.huge)
  if not brief and #details < #ids then
    return { from = 0, count = 0, fits = #details }
  end
  local records, size = getFields(keys.records, ids), #attachments
  local span = { from = size, count = #ids }
  for index = 1, #ids do
    addLiveFacts(span, index, ids[index], records[index] or '')
    attachments[size + 2 * index - 1] = recordToShow(span, index, ids[index], records[index] or '')
    attachments[size + 2 * index] = brief and cjson.encode(ids[index]) or details[index] or ''
  end
  return span
end

-- Attaches a page of the orders whose lease or deferral has run out, or whose hard deadline has come near, but that no
-- script has updated yet. Reads count them as if one had.
-- An order may be listed for both. A list that goes on from an earlier time gives that as `asOf`.
local function attachOverdue(offset, count, brief)
  local ids = {}
  if mayHaveDue() then
    ids, offset = idsDueWithin(0, offset, count)
  end
  for _, entry in ipairs(misfiledEntries(call.input.asOf or queue.now, offset, count - #ids)) do
    ids[#ids + 1] = idInRouteEntry(entry)
  end
  local span = attachStored(ids, brief)
  span.movesDueBy = queue.tracksPlaces and queue.now >= queue.nextWake and queue.now or nil
  return span
end
