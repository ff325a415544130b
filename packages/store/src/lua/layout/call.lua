-- How every script is called and how it answers.
--
-- In:  ARGV is the input as JSON; for a write, the request's slot, its number and the time by the client's clock; then any
--      texts that Lua must not decode.
-- Out: one string, of lines: a label, the result as JSON, and any attachments, which the result may point to.

local call = { input = cjson.decode(ARGV[1]), slot = ARGV[2], number = ARGV[3], time = ARGV[4] }

-- The limits of whoever the HTTP service is calling for; see ../../context.ts. The library's own calls have none.
--   name                what events call them
--   sites               the keys of the only sites that they act for, as a set
--   mechanicKey         the only person as whom they act
--   versions, orderId   as a set, the versions in which they saw that order; with no `orderId`, every order that they name
local caller = call.input.caller or {}

local function isOwnSite(siteKey)
  return not caller.sites or caller.sites[siteKey]
end

local function inputText(position)
  return ARGV[4 + position]
end

local attachments = {}

-- Ends the operation with one of the refusals that core/src/refusals declares. Scripts have no rollback: refuse before the
-- first change.
local function refuse(name, facts)
  error({ refused = { name = name, facts = facts or {} } })
end

-- Makes a refusal without raising it, for a caller that may pass it to `error` or work around it.
local function refusal(name, facts)
  return { refused = { name = name, facts = facts } }
end

-- The operation's result, or its refusal, so that one bad item does not fail its batch.
local function attempt(operation, ...)
  local ok, result = pcall(operation, ...)
  if not ok and not (type(result) == 'table' and result.refused) then
    error(result)
  end
  return result
end

-- Redis hashes every byte of each new string, so the reply is put together just once.
local function replyOf(result, label)
  attachments[-1], attachments[0] = label, cjson.encode(result)
  return table.concat(attachments, '\n', -1, #attachments)
end

-- Runs a script that only reads.
local function answer(main)
  return replyOf(attempt(main, call.input), '')
end
