-- What a client needs to work out lanes and states exactly as the script did.

-- One text, since cjson is slow to write numbers. The default policy is left out. ../../reply.ts reads it.
local function moment()
  return queue.nowText .. ' ' .. stamp(queue.rawTime) .. ' ' .. (queue.policyJson == DEFAULT_POLICY and '' or queue.policyJson)
end

-- Attaches a page of the orders that time has freed but that no script has put back yet. Reads count them as waiting.
local function attachOverdue(offset, count, brief)
  local ids = {}
  if queue.now >= queue.nextWake then
    for _, tier in ipairs({ CRITICALS, ROUTINE }) do
      for _, timed in ipairs({ { key = keys.leases, time = queue.rawTime }, { key = keys.due, time = queue.now } }) do
        for _, id in ipairs(idsDue(timed.key, tier, timed.time, offset, count - #ids)) do
          ids[#ids + 1] = id
        end
        offset = math.max(0, offset - redis.call('ZCOUNT', timed.key, tier .. stamp(0), tier .. stamp(timed.time)))
      end
    end
  end
  return attachStored(ids, brief)
end
