import type { Enqueued, EventType, Order } from "bayline";

/** One answer that a client got from the library. */
export type Told =
  | { kind: "enqueued"; orderId: string; outcome: Enqueued["outcome"] }
  | { kind: "claimed"; orderId: string; holder: string; token?: string }
  | { kind: "assigned"; orderId: string; mechanic: string }
  | { kind: "wrote"; orderId: string; type: EventType; mark: string; done: boolean };

const MARK = /^mark \S+(?: until (\d+))?$/;

/**
 * Text that no other write carries, sent as a reason or a note so that the write can be found in the stream. A holder's
 * mark also says when the lease of its claim first ended, which tells two claims under one name apart.
 */
export function markOf(id: string, claimed?: Order): string {
  return `mark ${id}${claimed ? ` until ${Date.parse(claimed.leaseExpiresAt as string)}` : ""}`;
}

export function readMark(text: string | undefined): { mark: string; leaseEnd: number } | undefined {
  const found = MARK.exec(text ?? "");
  return found ? { mark: found[0], leaseEnd: Number(found[1] ?? Infinity) } : undefined;
}
