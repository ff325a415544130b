import type { EventEmitter } from "node:events";
import { isNativeError } from "node:util/types";
import { MINUTE, messageOf } from "@bayline/core";
import type { Store } from "@bayline/store";

/** Something that went wrong where no caller is waiting to be told. */
export interface Trouble {
  /** A fixed phrase, such as "could not claim". Warnings are rationed by it. */
  what: string;
  error: unknown;
  orderId?: string | undefined;
}

const WARNING_EVERY_MS = MINUTE;

/** For each connection and kind of trouble: when it was last a warning, and how often it has happened since. */
const warnings = new WeakMap<Store, Map<string, { at: number; since: number }>>();

function warn(store: Store, { what, error, orderId }: Trouble): void {
  const kinds = warnings.get(store) ?? new Map();
  warnings.set(store, kinds);
  const last = kinds.get(what);
  if (last && performance.now() - last.at < WARNING_EVERY_MS) {
    last.since++;
    return;
  }
  kinds.set(what, { at: performance.now(), since: 0 });
  const subject = `queue ${store.settings.name}${orderId === undefined ? "" : `, order ${orderId}`}`;
  const missed = last?.since ? `It happened ${last.since} more times since the last warning. ` : "";
  process.emitWarning(`${subject}: ${what}: ${messageOf(error)}`, {
    type: "BaylineWarning",
    detail: `${missed}This is shown at most once a minute. To see each one, listen for events or give connect() a logger.`,
  });
}

/** Anything can be thrown, and a listener is promised an `Error`. */
export function asError(thrown: unknown): Error {
  // Under Jest, Node's own errors are not instances of the test's `Error`.
  return thrown instanceof Error || isNativeError(thrown) ? thrown : new Error(messageOf(thrown), { cause: thrown });
}

/**
 * Speaks for a worker, assigner or scheduler. Unlike `emit`, it never throws: neither a faulty listener nor the lack of
 * one for `error` may stop the loop that dispatches work.
 */
export class Announcer<Events extends Record<keyof Events, unknown[]> & { error: [error: Error] }> {
  constructor(
    private readonly emitter: Pick<EventEmitter, "listenerCount" | "rawListeners">,
    private readonly store: Store,
  ) {}

  isHeard(name: keyof Events & string): boolean {
    return this.emitter.listenerCount(name) > 0;
  }

  announce<Name extends keyof Events & string>(name: Name, ...values: Events[Name]): void {
    const { orderId } = (values[0] ?? {}) as { orderId?: string };
    for (const listener of this.emitter.rawListeners(name)) {
      void this.guard(name, () => listener.apply(this.emitter, values), orderId);
    }
  }

  /** Runs a user's listener for an event, and reports what it throws or rejects with. */
  async guard(name: keyof Events & string, listener: () => unknown, orderId?: string): Promise<void> {
    try {
      await listener();
    } catch (error) {
      const trouble = { what: `a listener for "${name}" failed`, error, orderId };
      if (name === "error") this.record("error", trouble, false);
      else this.error(trouble);
    }
  }

  /** Reports trouble as the `error` event. */
  error(trouble: Trouble): void {
    this.record("error", trouble, this.isHeard("error"));
    this.announce("error", ...([asError(trouble.error)] as Events["error"]));
  }

  /** Logs trouble. With no logger, trouble that no listener has `heard` becomes a process warning. */
  record(level: "warn" | "error", trouble: Trouble, heard: boolean): void {
    const { logger } = this.store.settings;
    if (logger) logger[level]({ err: trouble.error, orderId: trouble.orderId }, trouble.what);
    else if (!heard) warn(this.store, trouble);
  }
}
