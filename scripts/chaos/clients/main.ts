// One client process. Its one argument is a `Brief`, as JSON; it prints what it is told, and runs until it is killed.
import { setTimeout as delay } from "node:timers/promises";
import { connect, type Queue, Scheduler } from "bayline";
import { Redis, type RedisOptions } from "ioredis";
import { Random } from "../random.ts";
import { PROFILES, type ProfileName, QUEUE, type Workload } from "../workload.ts";
import { runFloor } from "./floor.ts";
import { produce, type Share } from "./produce.ts";
import { expected, Witness } from "./witness.ts";
import { dispatch, work } from "./work.ts";

export type Role =
  | { job: "producer"; share: Share }
  | { job: "worker"; profile: ProfileName }
  | { job: "dispatcher" }
  | { job: "floor" }
  | { job: "scheduler" };

export interface Brief {
  name: string;
  role: Role;
  workload: Workload;
  acks: number | undefined;
}

const { name, role, workload, acks }: Brief = JSON.parse(process.argv[2] as string);
// The options hold passwords, which a list of processes would show if they were arguments.
const options: RedisOptions = JSON.parse(process.env.CHAOS_REDIS as string);
const redis = new Redis({ ...options, lazyConnect: true });

async function connectInTheEnd(): Promise<Queue> {
  for (;;) {
    try {
      // Shorter than a failover, so that calls also run out of time and end with their outcome unknown.
      return await connect({ redis, queue: QUEUE, replicas: acks, timeoutMs: 5000 });
    } catch (error) {
      await delay(100, expected(error));
    }
  }
}

const queue = await connectInTheEnd();
const hand = { name, witness: new Witness(name), random: new Random(`${workload.seed}/${name}`) };
console.log(JSON.stringify({ kind: "ready" }));

if (role.job === "producer") await produce(queue, { ...hand, workload, share: role.share });
else if (role.job === "worker") work(queue, role.profile, hand);
else if (role.job === "floor") runFloor(queue, hand);
else if (role.job === "scheduler") new Scheduler(queue, { intervalMs: 200, retentionEveryMs: 5000 }).start();
else for (const profile of Object.keys(PROFILES) as ProfileName[]) dispatch(queue, profile, hand);
