#!lua flags=no-writes
-- The ranges of `routes` from which a plan is read; see ../../reads/floor.ts.
--
-- In:  { siteKey } for one site's groups. With none, it is for those of any site.
-- Out: { timeAndPolicy, groups }, the prefixes of the groups on whose orders no vehicle's place bears. With no siteKey, also `whole`,
--      the prefixes of the jobs and of all other waiting orders, and `hard`, those of the hard deadlines.

return answer(function(input)
  local groups, whole = {}, {}
  local scope = input.siteKey and '=' .. input.siteKey or ANY_SITE
  for index, group in ipairs(findGroups({}, 'waiting', scope, ALL_BANDS, skillsWhere(isRealSkill))) do
    groups[index] = group.prefix
  end
  if input.siteKey then
    return { timeAndPolicy = timeAndPolicy(), groups = groups }
  end
  for _, each in ipairs({ ANY_SITE, ALL_SITES }) do
    whole[#whole + 1] = routeBase('assigned', each)
    for _, letter in pairs(BAND_LETTER) do
      whole[#whole + 1] = routeBase('waiting', each) .. letter .. AWAY
    end
  end
  return { timeAndPolicy = timeAndPolicy(), groups = groups, whole = whole, hard = { NEAR, FAR, HARD_CRITICAL } }
end)
