import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { connect } from "@bayline/store";
import { type Decision, Worker } from "@bayline/worker";
import { SKILLS } from "./fleet.ts";

export interface BaySettings {
  url: string;
  name: string;
  site: string;
  /** How long each repair takes. */
  workMs: number;
  leaseMs: number;
}

/** One of the demo's worker processes. Its settings come on standard input, where no other user can read the URL. */
export async function runBay(): Promise<void> {
  const [line] = await once(process.stdin, "data");
  const { url, workMs, ...claimer }: BaySettings = JSON.parse(String(line));
  const queue = await connect({ redis: url });
  const repair = (): Promise<Decision> => delay(workMs, { action: "complete" } as const);
  new Worker(queue, repair, { ...claimer, skills: SKILLS });
  await once(process.stdin.resume(), "end");
  await queue.close();
}
