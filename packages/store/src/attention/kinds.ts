import { AT_RISK } from "./at-risk.ts";
import { faultsOf } from "./faults.ts";
import type { Kind } from "./item.ts";
import {
  CRITICAL_ON_HOLD,
  CRITICAL_UNATTENDED,
  MECHANIC_OFF_DUTY,
  PARKED,
  STUCK,
  TRUCK_ELSEWHERE,
  UNSERVICEABLE,
} from "./of-orders.ts";
import { SOURCE_SILENT, SYNC_REVIEW } from "./of-syncs.ts";

/** Every kind of thing that needs a person, worst first. The command, the board, the metrics and alerts follow from this. */
export const KINDS = {
  "critical-unattended": CRITICAL_UNATTENDED,
  stuck: STUCK,
  "at-risk": AT_RISK,
  "source-silent": SOURCE_SILENT,
  "webhook-failing": {
    label: "Failing webhooks",
    counts: ["webhook", "failing"],
    advice:
      "Their receivers keep refusing, so alerts or events are not getting through. An admin can mend or remove them.",
    sent: "once",
    find: faultsOf("webhook-failing"),
  },
  "backup-failed": {
    label: "Failed backups",
    counts: ["backup", "failing"],
    advice:
      "The records have no fresh copy. An admin can download one, and whoever runs the server must mend the cause.",
    sent: "once",
    find: faultsOf("backup-failed"),
  },
  "sync-review": SYNC_REVIEW,
  unserviceable: UNSERVICEABLE,
  "truck-elsewhere": TRUCK_ELSEWHERE,
  parked: PARKED,
  "critical-on-hold": CRITICAL_ON_HOLD,
  "mechanic-off-duty": MECHANIC_OFF_DUTY,
} satisfies Record<string, Kind>;

export type AttentionKind = keyof typeof KINDS;

export const ATTENTION_KINDS = Object.keys(KINDS) as [AttentionKind, ...AttentionKind[]];

export function kindOf(name: AttentionKind): Kind {
  return KINDS[name];
}

/** The kinds that `stats`, `list` and the log of `assign` show. They need no key that `list` does not read. */
export const ORDER_KINDS: AttentionKind[] = ATTENTION_KINDS.filter((name) => kindOf(name).isOfOrders);
