#!lua flags=allow-oom
-- The HTTP service's tokens and sessions. Only digests of secrets come here. It runs when Redis is full, so that a token
-- can still be revoked, and a foreman can still sign in to drain the queue.
--
-- In:  { verb } and what that verb's comment names. The store's layout/sign-ins.lua says how a session is kept.
-- Out: true, unless the verb's comment says otherwise.

local MOST_TOKENS = 1000
local MOST_SESSIONS_AN_OWNER = 256

local access = {}

-- `owner` has the session's tokenId, and any mechanic and codeId.
local function saveSession(id, kind, owner, lifetimeMs)
  local session = {
    kind = kind, tokenId = owner.tokenId, mechanic = owner.mechanic, mechanicKey = owner.mechanicKey,
    codeId = owner.codeId, expiresAt = queue.serverTime + lifetimeMs,
  }
  redis.call('HSET', keys.sessions, id, cjson.encode(session))
  for _, prefix in ipairs(ownerPrefixesOf(session)) do
    trimSessions(prefix, MOST_SESSIONS_AN_OWNER - 1)
    redis.call('ZADD', keys.sessionOwners, '0', ownerEntry(prefix, session, id))
  end
end

local function idOfToken(nameKey)
  for _, json in ipairs(redis.call('HVALS', keys.tokens)) do
    local token = cjson.decode(json)
    if token.key == nameKey then
      return token.id
    end
  end
end

-- { id, name, key, json }
function access.createToken(input)
  if idOfToken(input.key) then
    refuse('signInNameTaken', { name = input.name })
  elseif redis.call('HLEN', keys.tokens) >= MOST_TOKENS then
    refuse('tooManySignIns', { most = MOST_TOKENS })
  end
  redis.call('HSET', keys.tokens, input.id, input.json)
end

-- { name, key }
function access.revokeToken(input)
  local id = idOfToken(input.key)
  if not id then
    refuse('noSuchSignIn', { name = input.name })
  end
  dropToken(id)
end

-- { id, kind, tokenId, lifetimeMs }, and any mechanic ({ name, key })
function access.open(input)
  local mechanic = input.mechanic and requireMechanic(input.mechanic) or {}
  local owner = { tokenId = input.tokenId, mechanic = mechanic.name, mechanicKey = mechanic.key }
  saveSession(input.id, input.kind, owner, input.lifetimeMs)
end

-- { mechanic ({ name, key }) }: ends the sessions and codes that any token has given that mechanic.
function access.closeMechanic(input)
  signOutPhones(requireMechanic(input.mechanic).key)
end

-- { codeId, id, lifetimeMs }: trades a code for a session. Returns false if the code is unknown, used or too old.
function access.redeem(input)
  local code = findSession(input.codeId)
  if not code or code.kind ~= 'code' or code.expiresAt <= queue.serverTime then
    request.forgettable = true
    return false
  end
  dropSession(input.codeId)
  code.codeId = input.codeId
  saveSession(input.id, 'session', code, input.lifetimeMs)
end

-- { id, lifetimeMs }
function access.extend(input)
  local session = dropSession(input.id)
  if session then
    saveSession(input.id, session.kind, session, input.lifetimeMs)
  end
end

-- { id }
function access.close(input)
  dropSession(input.id)
end

-- { url }: where browsers find the service.
function access.noteUrl(input)
  redis.call('HSET', keys.meta, 'serviceUrl', input.url)
end

return write(function(input)
  return access[input.verb](input) ~= false
end)
