import { randomBytes } from "node:crypto";
import { MINUTE } from "@bayline/core";
import { ATTENTION_KINDS, type Attention, kindOf, readAttention, readInfo, type Store } from "@bayline/store";
import { readLedger, replaceLedger, type StoredWebhook } from "../state/webhooks.ts";
import type { Line } from "./forms.ts";
import { type Alert, reckon, stillOwed, withoutTold } from "./ledger.ts";
import { messageFor } from "./message.ts";

const SENT_KINDS = ATTENTION_KINDS.filter((kind) => kindOf(kind).sent !== "never");
/** While more keeps coming, as during an import, a message waits for this many looks at most. */
const MOST_LOOKS = 7;

/** All that a webhook may tell of. It is not told of its own failing, which it could not pass on. */
async function readAlertable(store: Store, { name, sites }: StoredWebhook): Promise<Attention> {
  const options = { sites: sites ?? undefined, kinds: SENT_KINDS, limit: 0 };
  const attention = await readAttention(store, options, { inHaste: true, everyCritical: true });
  const items = attention.items.filter(({ kind, brief }) => kind !== "webhook-failing" || brief !== name);
  return { ...attention, items };
}

/**
 * An alert's words as of now, so that a late message has the true wait, and wakes nobody for a truck that is mended. An item may
 * also be missing only for a moment, or from this instance's plan. So once the message has gone, `settle` makes those news again.
 */
export async function wordAlert(
  store: Store,
  webhook: StoredWebhook,
  alert: Alert,
  boardUrl: string,
): Promise<{ lines: Line[]; settle(): Promise<void> }> {
  const [{ ledger }, attention] = await Promise.all([readLedger(store, webhook.id), readAlertable(store, webhook)]);
  const owed = stillOwed(ledger, alert);
  const listed = new Set(attention.items.map(({ id }) => id));
  const missing = owed.filter((id) => !listed.has(id));
  async function settle(): Promise<void> {
    while (missing.length > 0) {
      const { ledger, digest } = await readLedger(store, webhook.id);
      if (!missing.some((id) => ledger.told[id]?.at === alert.at)) return;
      await replaceLedger(store, webhook.id, digest, withoutTold(ledger, alert, missing));
    }
  }
  return { lines: messageFor(owed, attention, boardUrl), settle };
}

/**
 * Decides one webhook's messages. Any number of instances may look, since a message exists only once it is in the ledger,
 * and only one of them can put it there. It stays there until it is among the deliveries, so a crash can't lose it.
 */
export class Lookout {
  /** What was due at the last look. A message waits until a look finds nothing further, so many at once make one. */
  private gathered = new Set<string>();
  private looks = 0;

  constructor(
    private readonly store: Store,
    private readonly webhook: StoredWebhook,
    /** Makes a delivery of an alert, unless there is one, and returns its key. */
    private readonly post: (alert: Alert) => Promise<string>,
  ) {}

  async look(): Promise<void> {
    const { store, webhook } = this;
    const { ledger, digest } = await readLedger(store, webhook.id);
    const { unsent, ...settled } = ledger;
    if (unsent) return replaceLedger(store, webhook.id, digest, settled, [await this.post(unsent)]);
    const attention = await readAlertable(store, webhook);
    // The list takes several reads. If the clock was stepped between them, its items are not of the time that it gives.
    if (Date.parse((await readInfo(store)).now) - Date.parse(attention.now) >= MINUTE) return;
    const { due, after } = reckon(ledger, attention);
    const isGrowing = due.some((id) => !this.gathered.has(id)) && ++this.looks < MOST_LOOKS;
    this.gathered = new Set(isGrowing ? due : []);
    if (isGrowing) return;
    this.looks = 0;
    if (due.length === 0) return replaceLedger(store, webhook.id, digest, after);
    const alert: Alert = {
      type: "alert",
      id: `alert-${randomBytes(8).toString("hex")}`,
      at: Date.parse(attention.now),
      itemIds: due,
    };
    await replaceLedger(store, webhook.id, digest, { ...after, unsent: alert });
    await this.look();
  }
}
