import { type Band, nameKey, type QueueEvent, sitesOfEvent } from "@bayline/core";

/** Returns a test of whether an event may mean work for a claimer, now or at a new time. It errs towards yes. */
export function relevanceTo(siteKeys: string[] | undefined, bands: Band[] | undefined): (event: QueueEvent) => boolean {
  return (event: QueueEvent): boolean => {
    if (event.type === "vehicle-changed") return true;
    if (event.state !== "waiting" && event.state !== "deferred") return false;
    if (event.type === "promoted" || event.type === "sla-breached" || event.type === "noted") return false;
    if (bands && !bands.includes(event.band as Band)) return false;
    const sites = sitesOfEvent(event);
    return !siteKeys || sites.length === 0 || sites.some((name: string): boolean => siteKeys.includes(nameKey(name)));
  };
}
