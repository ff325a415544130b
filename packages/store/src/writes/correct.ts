import {
  type Band,
  DETAIL_FIELDS,
  LIMITS,
  LimitError,
  type Order,
  type RetuneResult,
  type Update,
} from "@bayline/core";
import correctScript from "../lua/scripts/correct.lua";
import retuneScript from "../lua/scripts/retune.lua";
import { ITEM, irregularKeys, skillKeysOf, stamp } from "../names.ts";
import { ordersIn } from "../record.ts";
import { type LuaList, listOf, type Slice, type TimeAndPolicy } from "../reply.ts";
import type { Store } from "../store.ts";

export interface Correction {
  /** One of the `corrections` in correct.lua. */
  verb: string;
  id: string;
  by: string;
  reason?: string | undefined;
  force?: boolean | undefined;
  note?: string;
  changes?: object;
}

export async function correctOrder(store: Store, correction: Correction): Promise<Order> {
  const { result, attachments } = await store.write<{ timeAndPolicy: TimeAndPolicy; order: Slice }>(
    correctScript,
    correction,
  );
  return ordersIn(attachments, result.order, result.timeAndPolicy)[0] as Order;
}

/** An update as updates.lua takes it. */
export function encodeUpdate(update: Update): object {
  // Only a date of the order's own can be hard, so the flag goes when that does.
  const hardDeadline = update.hardDeadline === undefined && update.slaDeadline === null ? null : update.hardDeadline;
  const given = Object.entries({ ...update, hardDeadline }).filter(([, value]) => value !== undefined);
  const details = given.filter(([name]) => (DETAIL_FIELDS as string[]).includes(name));
  const { vehicle, sites, skills, slaDeadline, outOfService, reportedAt, notBefore } = update;
  return {
    changed: given.map(([name]) => name),
    fields: Object.fromEntries(details.map(([name, value]) => [name, value !== null && JSON.stringify(value)])),
    vehicle,
    vehicleKey: vehicle && irregularKeys([vehicle]),
    sites: sites === undefined ? undefined : (sites ?? []).join(ITEM),
    siteKeys: irregularKeys(sites ?? []),
    skillKeys: skills === undefined ? undefined : skillKeysOf(skills ?? []),
    deadline: slaDeadline === undefined ? undefined : slaDeadline !== null && stamp(slaDeadline),
    hardDeadline: hardDeadline === null ? false : hardDeadline,
    outOfService: outOfService === null ? false : outOfService,
    reportedAt,
    notBefore: notBefore === null ? false : notBefore,
  };
}

type Skip = RetuneResult["skipped"][number]["reason"];

export async function retuneOrders(
  store: Store,
  bands: ReadonlyMap<string, Band>,
  cause: { by: string; reason: string },
): Promise<RetuneResult> {
  const ids = [...bands.keys()];
  const mostBytes = Math.floor(LIMITS.retuneReasonBytes / ids.length);
  if (Buffer.byteLength(cause.reason) > mostBytes) {
    throw new LimitError(
      `reason is stored with each order, so for ${ids.length} orders it may have ${mostBytes} bytes: shorten it, or split the retune`,
      { field: "reason" },
    );
  }
  const { result } = await store.write<{ outcomes: LuaList<true | Skip> }>(retuneScript, {
    ...cause,
    ids,
    bands: [...bands.values()],
  });
  const tuned: RetuneResult = { retuned: [], skipped: [] };
  listOf(result.outcomes).forEach((outcome, index) => {
    const orderId = ids[index] as string;
    if (outcome === true) tuned.retuned.push(orderId);
    else tuned.skipped.push({ orderId, reason: outcome });
  });
  return tuned;
}
