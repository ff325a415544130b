#!lua
-- In:  { by, reports }, and each report's details as a text. A report is { id, band, vehicle } and any of vehicleKey, sites,
--      siteKeys, skillKeys, outOfService, reportedAt, deadline, notBefore, defectKey, trace, joins, earned,
--      hardDeadline, and givenSkillKeys, which are in the order of its details.
--      It lacks the flag `allow-oom`, so that a full Redis makes itself known; see `evaluateWithRoom` in ../../store.ts.
-- Out: for each report, the result of `takeReport` or a refusal.

return write(function(input)
  local reports, ids, reportedDefects, results = input.reports, {}, {}, {}
  for index = 1, #reports do
    local report = reports[index]
    ids[index], report.defect = report.id, report.defectKey and defectField(report, report.defectKey)
    reportedDefects[#reportedDefects + 1] = report.defect
  end
  loadOrders(ids)
  loadDefects(reportedDefects)
  for index = 1, #reports do
    results[index] = attempt(takeReport, reports[index], inputText(index), input.by)
  end
  -- What a full Redis has refused whole may be sent again once there is room. With an idempotency key, so may a part.
  request.forgettable = request.forgettable or input.fullRedis ~= nil and #batch.orders == 0 and not queue.changed
  return results
end)
