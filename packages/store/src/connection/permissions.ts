/// <reference path="../lua/lua.d.ts" />
import { ConnectionError, messageOf } from "@bayline/core";
import type { Redis } from "ioredis";
import { type KeyName, keyOf } from "../keys.ts";
import script from "./permissions.lua";
import { unlessRefused } from "./server.ts";

// Redis checks a command's arity along with the permission, so each has sample arguments. "$" stands for a key.
const CHANGES = ["HSET $ a a", "HSETNX $ a a", "HDEL $ a", "ZADD $ 0 a", "ZREM $ a", "XADD $ * a a", "XDEL $ 0"];
const LOOKS = [
  "TIME",
  "EXISTS $",
  "HGET $ a",
  "HMGET $ a",
  "HLEN $",
  "HVALS $",
  "HSCAN $ 0",
  "HRANDFIELD $",
  "ZCOUNT $ 0 0",
  "ZLEXCOUNT $ - +",
  "ZRANGE $ 0 0",
  "ZRANGEBYLEX $ - +",
  "ZRANGEBYSCORE $ 0 0",
  "XRANGE $ - +",
  "XREVRANGE $ + -",
];
/** Sent outside scripts. A user without one of these would fail late, or wake slowly. WAIT is needed only with replicas. */
const AROUND = ["EVAL a 0", "EVALSHA a 0", "XREAD STREAMS $ 0"];

function nameOf(line: string): string {
  return line.split(" ")[0] as string;
}

/** A call of every command that a user who writes must have. A test holds it to the scripts. */
export const WRITER_CALLS: readonly string[] = [...CHANGES, ...LOOKS, ...AROUND];

export interface Rights {
  /** The commands that a writer needs, and that this user lacks on some key of the queue. */
  denied: string[];
  /** It lacks every command that changes something, as a dashboard's user does. */
  readOnly: boolean;
}

/** A user who may not even run the check is not trusted to write. A server that has no such check has no ACL to fail. */
function unchecked(error: unknown): string[] {
  return messageOf(error).startsWith("NOPERM") ? ["EVAL_RO"] : (unlessRefused(error) ?? []);
}

/** Trying every key is slow enough to matter if many clients did it often, so `names` may be just a sample. */
export async function rightsOf(client: Redis, queue: string, names: readonly KeyName[]): Promise<Rights> {
  const keys = JSON.stringify(names.map((name) => keyOf(queue, name)));
  const lines = JSON.stringify(WRITER_CALLS);
  const denied = (await client.call("eval_ro", script, 0, keys, lines).catch(unchecked)) as string[];
  return { denied, readOnly: CHANGES.every((line) => denied.includes(nameOf(line))) };
}

/** Scripts have no rollback, so a write is never begun by a user who might not be allowed to finish it. */
export function writeRefusal({ denied, readOnly }: Rights, queue: string, where: string): ConnectionError {
  const keys = keyOf(queue, "*" as KeyName);
  return new ConnectionError(
    readOnly
      ? `Redis at ${where} does not let this user write to ${keys}: use another user, or extend its ACL`
      : `Redis at ${where} denies this user commands that a write needs on ${keys}: add ${grantsOf(denied)} to its ACL`,
  );
}

/** What to add to an ACL, to allow these commands. */
export function grantsOf(commands: readonly string[]): string {
  return commands.map((name) => `+${name.toLowerCase()}`).join(" ");
}
