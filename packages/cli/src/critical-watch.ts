import { setTimeout as delay } from "node:timers/promises";
import { messageOf, SECOND } from "@bayline/core";
import { Roster } from "@bayline/floor";
import { kindOf, ORDER_KINDS, type Queue, readAttention, storeOf } from "@bayline/store";
import type { Logger } from "pino";
import type { SharedOptions } from "./command.ts";
import { interruptionAlert } from "./views/alerts.ts";

const WATCH_MS = 3 * SECOND;
const WARNED_KINDS = ORDER_KINDS.filter((kind) => kindOf(kind).sent !== "never");

/** Warns once of each order that needs a person, and of each swap on offer. It never returns. */
export async function watchCriticals(queue: Queue, logger: Logger, options: SharedOptions): Promise<void> {
  for (let told = new Set<string>(); ; await delay(WATCH_MS)) {
    try {
      const warnings = new Map<string, [about: object, text: string]>();
      const { items } = await readAttention(storeOf(queue), { kinds: WARNED_KINDS }, { everyCritical: true });
      for (const { id, kind, orderId, message } of items) {
        warnings.set(id, [{ kind, orderId }, message]);
      }
      const waiting = await queue.list({ bands: ["critical"], limit: 1 });
      for (const offer of waiting.length === 0 ? [] : await new Roster(queue).interruptions()) {
        const { text, command } = interruptionAlert(offer, options);
        const about = { orderId: offer.critical.orderId, interrupt: offer.interrupt.orderId, command };
        warnings.set(text, [about, text.replace(/:$/, ".")]);
      }
      for (const [key, [about, text]] of warnings) if (!told.has(key)) logger.warn(about, text);
      told = new Set(warnings.keys());
    } catch (error) {
      logger.debug(`could not look for what needs a person: ${messageOf(error)}`);
    }
  }
}
