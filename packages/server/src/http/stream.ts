// Server-sent events, for one reader.
import { once } from "node:events";
import { type QueueEvent, SECOND } from "@bayline/core";
import { eventsFor } from "../access/events.ts";
import { type Call, untilGone } from "./route.ts";

const PING_EVERY_MS = 5 * SECOND;
/** How often a stream's token is checked again, which also proves that Redis answers. */
const RECHECK_EVERY_MS = SECOND;

async function send({ reply, caller, logger, stallMs }: Call, text: string, gone: AbortSignal): Promise<void> {
  const response = reply.raw;
  if (text === "" || response.write(text)) return;
  const stalled = setTimeout(() => {
    logger?.info({ reader: caller.name }, "cut off a stream whose reader had stalled");
    response.destroy();
  }, stallMs);
  await once(response, "drain", { signal: gone }).finally(() => clearTimeout(stalled));
}

function frameOf(event: QueueEvent): string {
  return `id: ${event.id}\ndata: ${JSON.stringify(event)}\n\n`;
}

/** It has an id, so that a reader that has been sent no event yet still resumes from the right place. */
function pingOf(cursor: string): string {
  return `event: ping\nid: ${cursor}\ndata: {}\n\n`;
}

/** Runs until the reader or the instance goes. It throws when the token is revoked or Redis is away. */
export async function relay(call: Call, after: string, sites: string[] | undefined): Promise<void> {
  const { feed, authenticator, caller } = call;
  const gone = untilGone(call);
  let checkedAt = performance.now();
  let pingedAt = -Infinity;
  for (let cursor = after; !gone.aborted; ) {
    if (performance.now() - pingedAt >= PING_EVERY_MS) {
      pingedAt = performance.now();
      await send(call, pingOf(cursor), gone);
    }
    const events = await feed.after(cursor, RECHECK_EVERY_MS, gone);
    if (events.length === 0 || performance.now() - checkedAt >= RECHECK_EVERY_MS) {
      // A mechanic's site is the roster's, and may have changed.
      if (`${(await authenticator.admit(caller.secret)).sites}` !== `${caller.sites}`) return;
      checkedAt = performance.now();
    }
    await send(call, (await eventsFor(call.queue, events, sites)).map(frameOf).join(""), gone);
    cursor = events.at(-1)?.id ?? cursor;
  }
}
