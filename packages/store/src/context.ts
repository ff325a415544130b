// Lets the HTTP service call the ordinary library on someone's behalf, with their limits checked inside each script.
import { hash } from "node:crypto";
import { isAmong, nameKey, type Report, refusal } from "@bayline/core";
import { scriptOf } from "./lua/index.ts";
import { Outbox } from "./outbox.ts";
import { openQueue, type Queue, storeOf } from "./queue.ts";
import type { Reply } from "./reply.ts";
import type { Store } from "./store.ts";

/** Who one request is for, and on what terms. Scripts have it as `caller`; see call.lua. */
export interface CallContext {
  name: string;
  /** Undefined for every site. */
  sites: string[] | undefined;
  /** The only person as whom they act. */
  mechanic?: string | undefined;
  /** The versions in which they saw an order; with no `orderId`, every order that they name. */
  seen?: { orderId: string | undefined; versions: string[] } | undefined;
  /**
   * Each write is kept under the key and its place in the request, so running the request again replays those that were
   * made and makes the rest. `writes` counts them.
   */
  idempotency?: { key: string; writes: number } | undefined;
}

const contexts = new WeakMap<Store, CallContext>();

function setOf(members: string[] | undefined): Record<string, true> | undefined {
  return members && Object.fromEntries(members.map((member) => [member, true]));
}

function viewOf(store: Store, { name, sites, mechanic, seen, idempotency }: CallContext): Store {
  const caller = {
    name,
    sites: setOf(sites?.map(nameKey)),
    mechanicKey: mechanic && nameKey(mechanic),
    orderId: seen?.orderId,
    versions: setOf(seen?.versions),
  };
  // Each caller has its own outbox, since all the calls in a batch run as one caller.
  const outbox = new Outbox();
  const own: Pick<Store, "outbox" | "read" | "write"> = {
    outbox,
    read: (script, input, options) => store.read(script, { ...input, caller }, options),
    async write<Result>(script: string, input: object, texts?: string[]): Promise<Reply<Result>> {
      outbox.flush();
      if (idempotency === undefined) return store.write(script, { ...input, caller }, texts);
      const place = idempotency.writes++;
      // The input is left out, since it may hold a fresh token. The texts tell one chunk of orders from another.
      const key = `${idempotency.key}:${place}:${hash("sha1", [scriptOf(script).sha, texts].join())}`;
      const reply = await store.write<Result>(script, { ...input, caller }, texts, key);
      // A claim that waits may find nothing any number of times. Those tries are not counted, so a repeat of the request
      // still finds the reply of the one that succeeded.
      if (!reply.kept && idempotency.writes === place + 1) idempotency.writes = place;
      return reply;
    },
  };
  return new Proxy(store, {
    get(_, member): unknown {
      const value = Object.hasOwn(own, member) ? Reflect.get(own, member) : Reflect.get(store, member);
      return typeof value === "function" ? value.bind(store) : value;
    },
  });
}

/** The same queue, on the same connection, as one request may use it. */
export function withContext(queue: Queue, context: CallContext): Queue {
  const view = viewOf(storeOf(queue), context);
  contexts.set(view, context);
  return openQueue(view);
}

/** The sites asked for, or else all of the caller's. Nothing stored bears on this, so it needs no script. */
export function sitesFor(
  { name, sites }: Pick<CallContext, "name" | "sites">,
  asked: readonly string[] | null | undefined,
  field: string,
): string[] | undefined {
  const foreign = asked?.find((site) => !isAmong(site, sites));
  if (foreign !== undefined) throw refusal("notOwnSite", { caller: name, sites: sites ?? [], site: foreign, field });
  return asked?.length ? [...asked] : sites;
}

/** The only sites that this store's caller acts for, if there are such. */
export function callerSites(store: Store): string[] | undefined {
  return contexts.get(store)?.sites;
}

/** The report as this store's caller may send it. One that names no site gets theirs. */
export function withinSites(store: Store, report: Report): Report {
  const context = contexts.get(store);
  return context?.sites ? { ...report, sites: sitesFor(context, report.sites, "sites") } : report;
}
