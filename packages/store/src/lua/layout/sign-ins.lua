-- The HTTP service's sessions. They are here because removing a mechanic from the roster ends that mechanic's sessions.
--
-- `sessions` has each as JSON under the digest of its secret: { kind (session or code), tokenId, expiresAt }, with mechanic and
-- mechanicKey if it acts as one mechanic, and with codeId if a link's code was traded for it.
-- `sessionOwners` lists each token's sessions, and each mechanic's, under these prefixes and soonest to expire first.

local function tokenPrefix(tokenId)
  return tokenId .. ':'
end

local function mechanicPrefix(mechanicKey)
  return FIELD .. mechanicKey .. FIELD
end

local function ownerPrefixesOf(session)
  return { tokenPrefix(session.tokenId), session.mechanicKey and mechanicPrefix(session.mechanicKey) }
end

local function ownerEntry(prefix, session, id)
  return prefix .. stamp(session.expiresAt) .. ':' .. id
end

local function findSession(id)
  local json = redis.call('HGET', keys.sessions, id)
  return json and cjson.decode(json)
end

local function dropSession(id)
  local session = findSession(id)
  if session then
    redis.call('HDEL', keys.sessions, id)
    for _, prefix in ipairs(ownerPrefixesOf(session)) do
      redis.call('ZREM', keys.sessionOwners, ownerEntry(prefix, session, id))
    end
  end
  return session
end

-- Drops an owner's expired sessions, and all but the `keep` that were used last.
local function trimSessions(prefix, keep)
  local entries = suffixesOf(keys.sessionOwners, prefix, '-1')
  for index, entry in ipairs(entries) do
    local expiresAt, id = string.match(entry, '^(%d+):(.*)$')
    if #entries - index >= keep or tonumber(expiresAt) <= queue.serverTime then
      dropSession(id)
    end
  end
end

local function dropToken(id)
  redis.call('HDEL', keys.tokens, id)
  trimSessions(tokenPrefix(id), 0)
end

local function signOutPhones(mechanicKey)
  trimSessions(mechanicPrefix(mechanicKey), 0)
end

-- Whoever is next given the name may be another person.
local function endSignInsOf(mechanicKey)
  signOutPhones(mechanicKey)
  for _, json in ipairs(redis.call('HVALS', keys.tokens)) do
    local token = cjson.decode(json)
    if token.mechanicKey == mechanicKey then
      dropToken(token.id)
    end
  end
end
