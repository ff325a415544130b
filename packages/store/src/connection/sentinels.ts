import type { Redis } from "ioredis";
import { isReply } from "./failures.ts";
import { open } from "./open.ts";
import { pairsOf } from "./server.ts";
import { type Address, formatAddress, type Target } from "./target.ts";

type Sentinel = NonNullable<Target["sentinel"]>;

/** A ping that has waited longer than this for its answer may be the start of a failover. */
const PING_MS = 300;

/** What one Sentinel knows of the primary. */
export interface SentinelView {
  primary: Address;
  /** How many replicas it has ever seen, the dead ones included. */
  replicas: number;
  /** The primary answers it, and it has no failover under way. */
  calm: boolean;
}

export async function viewOf(
  seed: Address,
  sentinel: Sentinel,
  silenceMs: number,
  signal: AbortSignal,
): Promise<SentinelView> {
  const client: Redis = await open(seed, sentinel.access, silenceMs, signal);
  try {
    // Only this names a promoted replica before the failover has ended.
    const found = (await client.call("SENTINEL", "get-master-addr-by-name", sentinel.name)) as [string, string] | null;
    if (found === null) throw new Error("its Sentinels know no primary by the name given");
    const state = pairsOf(await client.call("SENTINEL", "master", sentinel.name));
    return {
      primary: { host: found[0], port: Number(found[1]) },
      replicas: Number(state["num-slaves"]),
      calm:
        state.flags === "master" &&
        state.ip === found[0] &&
        state.port === found[1] &&
        Number(state["last-ping-sent"]) < PING_MS,
    };
  } finally {
    client.disconnect();
  }
}

/**
 * The primary that most Sentinels name. One that is cut off along with an old primary goes on naming that, so the first
 * answer is not enough; but once a majority agrees, a silent one is not waited for.
 */
export function askSentinels(
  seeds: readonly Address[],
  sentinel: Sentinel,
  silenceMs: number,
  signal: AbortSignal,
): Promise<Address> {
  return new Promise((resolve, reject) => {
    const votes = new Map<string, number>();
    let leader: Address | undefined;
    let mostVotes = 0;
    let failure: unknown;
    const polls = seeds.map(async (seed) => {
      try {
        const { primary } = await viewOf(seed, sentinel, silenceMs, signal);
        const count = (votes.get(formatAddress(primary)) ?? 0) + 1;
        votes.set(formatAddress(primary), count);
        if (count > mostVotes) [leader, mostVotes] = [primary, count];
        if (count > seeds.length / 2) resolve(primary);
      } catch (error) {
        // What a Sentinel says, such as a wrong password, tells more than another's being down, which comes sooner.
        if (failure === undefined || isReply(error)) failure = error;
      }
    });
    void Promise.all(polls).then(() => (leader ? resolve(leader) : reject(failure)));
  });
}
