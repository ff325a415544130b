#!lua flags=no-writes
-- Finds the token behind a secret, which may be the token itself or one of its sessions.
--
-- In:  { id, kind }: the secret's digest, and whether it is to count as a session or as a link's code.
-- Out: { tokenId }, with `token` (its JSON) if one is stored, and with `leftMs` and any `codeId` if the secret is live. If the
--      token or the session is a mechanic's, `mechanic` has their name and, while they are on the roster, their site.

return answer(function(input)
  local found = { tokenId = input.id }
  local session = findSession(input.id)
  if session and session.kind == input.kind and session.expiresAt > queue.serverTime then
    found.tokenId, found.leftMs, found.codeId = session.tokenId, session.expiresAt - queue.serverTime, session.codeId
  end
  found.token = redis.call('HGET', keys.tokens, found.tokenId) or nil
  local owner = found.leftMs and session.mechanicKey and session or found.token and cjson.decode(found.token)
  if owner and owner.mechanicKey then
    local entry = findMechanic(owner.mechanicKey) or { name = owner.mechanic }
    found.mechanic = { name = entry.name, site = entry.site }
  end
  return found
end)
