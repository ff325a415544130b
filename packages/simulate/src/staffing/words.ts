// A site's staffing in words, for the terminal and the page.
import { BANDS } from "@bayline/core";
import type { SiteStaffing } from "../schema.ts";

/** Such as "major 82.5% on time, 14 more late". */
export function costOfOneFewer({ site, enough, oneFewer }: SiteStaffing, percent: number): string {
  if (oneFewer === null) return enough.mechanics === 1 ? "the site would have nobody" : "some orders would have nobody";
  const isOwn = oneFewer.site === site;
  const short = BANDS.flatMap((band) => {
    const share = oneFewer.onTimePercent[band];
    const canBeServed = !isOwn || (enough.onTimePercent[band] ?? percent) >= percent;
    return canBeServed && share !== null && share < percent ? [`${band} ${share}%`] : [];
  });
  const shares = `${short.join(", ")} on time`;
  if (!isOwn) return `at ${oneFewer.site}, ${shares}`;
  const more = oneFewer.lateOrders - enough.lateOrders;
  return more > 0 ? `${shares}; ${more.toLocaleString("en-US")} more late` : shares;
}

/** It introduces the sentences of `whyNoneIsEnough`. */
export const ABOUT_BRACKETS =
  "Where a number is in brackets, no number is enough for every band. That one is enough for the others.";

/** A sentence for each site at which no number is enough. */
export function whyNoneIsEnough(sites: readonly SiteStaffing[]): string[] {
  return sites.flatMap(({ site, reason }) => (reason === null ? [] : [`${site}: ${reason}.`]));
}
