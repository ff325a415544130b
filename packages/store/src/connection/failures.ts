import { BaylineError, ConnectionError, DurabilityError, messageOf, refusal } from "@bayline/core";
import { formatRefusal } from "../migrations/formats.ts";

/** A write reached the primary, but too few replicas confirmed it in time. */
export class Unreplicated extends Error {}

/** A write was held back, because the primary had too few replicas to confirm it when last asked. */
export class ReplicasMissing extends Error {
  constructor(
    message: string,
    /** It is time to ask again. */
    readonly outdated: boolean,
  ) {
    super(message);
  }
}

/** The Sentinels or the Cluster answer, but the primary that they name does not. They may be about to replace it. */
export class FailingOver extends Error {}

/** `ran` is whether the command may have been applied. */
export type Verdict =
  { action: "fail"; ran: boolean; error: unknown } | { action: "retry" | "reconnect"; ran: boolean };

/** Replies of a node that is not, or may no longer be, the queue's primary. */
const WRONG_NODE =
  /^(MOVED|READONLY|CLUSTERDOWN|MASTERDOWN|NOREPLICAS|UNBLOCKED)|read ?only replica|write flag on readonly|max number of clients/;
/** Replies of one that will serve soon. ASK and TRYAGAIN last while the queue's slot migrates, and end in MOVED. */
const NOT_YET = /^(LOADING|BUSY |TRYAGAIN|ASK )/;

/** Whether a call failed for a reason that may pass, so that the same call is worth making again. */
export function isOutage(error: unknown): boolean {
  return error instanceof BaylineError && ["CONNECTION", "OUTCOME_UNKNOWN", "DURABILITY"].includes(error.code);
}

export function isReply(error: unknown): boolean {
  return error instanceof Error && error.name === "ReplyError";
}

/** Whether the command was turned away unrun, and may well succeed later or on another node. */
export function isPassing(reply: string): boolean {
  return WRONG_NODE.test(reply) || NOT_YET.test(reply);
}

/** Errors are built anew, without ioredis's as their cause, since that carries the command and so perhaps a password. */
function errorOfReply(reply: string, where: string): BaylineError {
  if (/^(NOAUTH|WRONGPASS)|invalid password/.test(reply)) {
    return new ConnectionError(`Redis at ${where} refused the user name or password: check the URL`);
  }
  if (/NOPERM|ACL failure|can't run this command|can't access/.test(reply)) {
    return new ConnectionError(
      `Redis at ${where} denies this user something that Bayline needs: extend its ACL (${reply})`,
    );
  }
  if (/DB index is out of range|SELECT is not allowed/.test(reply)) {
    return new ConnectionError(
      `Redis at ${where} has no database of that number: correct it in the URL, or leave it out`,
    );
  }
  if (/not allowed from script|Unknown \w* ?command called from/.test(reply)) {
    return new ConnectionError(
      `Redis at ${where} does not let a script run a command that Bayline needs, such as TIME, which ElastiCache Serverless refuses: use a server that does (${reply})`,
    );
  }
  // Where INFO is denied, this is the only sign of the server's version.
  if (/unknown command .eval(sha)?_ro|unexpected symbol near '#'/i.test(reply)) {
    return new ConnectionError(`Redis at ${where} lacks the scripts of Redis 7: use Redis 7.0 or later, or Valkey`);
  }
  if (reply.startsWith("OOM")) return refusal("redisFull", { address: where });
  if (reply.startsWith("MISCONF")) return new DurabilityError(`Redis at ${where} can't write to its disk: ${reply}`);
  const format = /BAYLINE_FORMAT (\S+)/.exec(reply)?.[1];
  if (format !== undefined) return formatRefusal(format);
  return new ConnectionError(`Redis at ${where} refused the request: ${reply.replace(/, with args beginning.*/s, "")}`);
}

/** What to do about an error from ioredis. */
export function judge(error: unknown, where: string): Verdict {
  if (error instanceof BaylineError) return { action: "fail", ran: false, error };
  // With replicas missing, this may be a primary that has been replaced: look for it afresh.
  if (error instanceof ReplicasMissing) return { action: error.outdated ? "reconnect" : "retry", ran: false };
  if (!isReply(error)) return { action: "reconnect", ran: true };
  const reply = messageOf(error);
  if (WRONG_NODE.test(reply)) return { action: "reconnect", ran: false };
  if (NOT_YET.test(reply) || reply.startsWith("NOSCRIPT")) return { action: "retry", ran: false };
  // A script that fails part of the way through keeps what it has written. The format is checked before anything else.
  const ran = reply.includes("user_script") && !reply.includes("BAYLINE_FORMAT");
  return { action: "fail", ran, error: errorOfReply(reply, where) };
}

/** Whether something answered, and a primary should be ready soon. */
export function isWarmingUp(error: unknown): boolean {
  if (error instanceof FailingOver) return true;
  return isReply(error) && (NOT_YET.test(messageOf(error)) || /^(CLUSTERDOWN|MOVED)/.test(messageOf(error)));
}

export function causeOf(error: unknown): string {
  if (error === undefined || /^Socket timeout/.test(messageOf(error))) return "it did not answer";
  // Node gives an AggregateError with no message when every address of a host refuses.
  const message = messageOf(error) || ((error as NodeJS.ErrnoException).code ?? "the connection failed");
  return message.replace(/, with args beginning.*/s, "").replace(/[.\s]+$/, "");
}

/** Why a call that changed nothing ran out of time, and the cure. */
export function outage(error: unknown, where: string): BaylineError {
  const cause = causeOf(error);
  if (error instanceof ReplicasMissing) {
    return new DurabilityError(
      `Redis at ${where} can't confirm a write, so none was sent (${cause}): bring a replica back, or lower replicas (--replicas)`,
    );
  }
  if (!isReply(error))
    return new ConnectionError(`can't reach Redis at ${where} (${cause}): check that it runs, and the URL`);
  const cure = /^READONLY|replica/.test(cause) ? "check that this is the primary, and its replicas" : "try again later";
  return new ConnectionError(`Redis at ${where} is not taking requests (${cause}): ${cure}`);
}
