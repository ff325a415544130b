import {
  BaylineError,
  ConnectionError,
  DurabilityError,
  InvalidStateError,
  LimitError,
  messageOf,
} from "@bayline/core";
import { FORMAT } from "../keys.ts";

/** A write reached the primary, but too few replicas confirmed it in time. */
export class Unreplicated extends Error {}

export type Verdict =
  | { action: "fail"; error: unknown }
  /** `ran` is whether the command may have been applied. */
  | { action: "retry" | "reconnect"; ran: boolean };

function isReply(error: unknown): boolean {
  return error instanceof Error && error.name === "ReplyError";
}

/** Errors are built anew, without ioredis's as their cause, since that carries the command and so perhaps a password. */
function refusal(reply: string, where: string): BaylineError {
  if (/^(NOAUTH|WRONGPASS)|invalid password/.test(reply)) {
    return new ConnectionError(`Redis at ${where} refused the user name or password: check the URL`);
  }
  if (/NOPERM|ACL failure|can't run this command|can't access/.test(reply)) {
    return new ConnectionError(
      `Redis at ${where} denies this user something that Bayline needs: extend its ACL (${reply})`,
    );
  }
  if (reply.startsWith("OOM")) {
    return new LimitError(
      `Redis at ${where} is full: raise maxmemory, or shorten retention. Claims and completions still work`,
    );
  }
  if (reply.startsWith("MISCONF")) return new DurabilityError(`Redis at ${where} can't write to its disk: ${reply}`);
  const format = /BAYLINE_FORMAT (\S+)/.exec(reply)?.[1];
  if (format !== undefined) {
    return new InvalidStateError(
      `the queue is stored in format ${format}, and this Bayline reads format ${FORMAT}: upgrade Bayline`,
    );
  }
  return new ConnectionError(`Redis at ${where} refused the request: ${reply.replace(/, with args beginning.*/s, "")}`);
}

/** What to do about an error from ioredis. */
export function judge(error: unknown, where: string): Verdict {
  if (error instanceof BaylineError) return { action: "fail", error };
  // With replicas missing, this may be a primary that has been replaced: look for it afresh.
  if (error instanceof Unreplicated || !isReply(error)) return { action: "reconnect", ran: true };
  const reply = messageOf(error);
  if (
    /^(MOVED|READONLY|CLUSTERDOWN|MASTERDOWN)|against a read only replica|Can not run script with write flag on readonly|max number of clients/.test(
      reply,
    )
  ) {
    return { action: "reconnect", ran: false };
  }
  // ASK and TRYAGAIN last while the queue's slot migrates, and end in MOVED.
  if (/^(LOADING|BUSY |TRYAGAIN|ASK |NOREPLICAS|NOSCRIPT)/.test(reply)) return { action: "retry", ran: false };
  return { action: "fail", error: refusal(reply, where) };
}

/** Whether the server answered, and will be ready soon. */
export function isWarmingUp(error: unknown): boolean {
  return isReply(error) && /^(LOADING|BUSY |TRYAGAIN|ASK |CLUSTERDOWN)/.test(messageOf(error));
}

export function causeOf(error: unknown): string {
  if (error === undefined) return "it did not answer";
  // Node gives an AggregateError with no message when every address of a host refuses.
  return messageOf(error) || ((error as NodeJS.ErrnoException).code ?? "the connection failed");
}
