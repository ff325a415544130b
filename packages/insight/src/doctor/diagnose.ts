import { BaylineError, parse } from "@bayline/core";
import { type ConnectOptions, type Durability, readStats, Store, settingsOf } from "@bayline/store";
import { inspect, KEY_NAMES, rightsOf } from "@bayline/store/inspection";
import { z } from "zod";
import { checkClock } from "./clock.ts";
import { type Check, type Finding, type Remark, trouble } from "./finding.ts";
import { checkOrders } from "./orders.ts";
import { checkFormat, checkKeys, checkScheduler } from "./queue.ts";
import { checkDurability, checkMemory, checkPermissions, checkReplicas, checkServer } from "./server.ts";

const diagnoseSchema = z.strictObject({
  resetClock: z
    .boolean()
    .default(false)
    .describe("Sets the queue's time back to the clock's, after a step forward that was undone. Default: false."),
});
export type DiagnoseOptions = z.input<typeof diagnoseSchema>;

export interface Diagnosis {
  queue: string;
  /** Host and port, without credentials. */
  address: string;
  /** No finding is a failure. */
  healthy: boolean;
  findings: Finding[];
}

/** An error's message is its cause, a colon, and its cure. Either may have more in brackets. */
function remarkOn({ message }: BaylineError): Remark {
  const [, cause = message, cure = "run `bayline doctor` again once this is mended"] =
    /^((?:[^(]|\(.*?\))*?): (.*)$/s.exec(message) ?? [];
  return trouble("failure", cause, cure);
}

class Examination {
  readonly findings: Finding[] = [];

  constructor(private readonly store: Store) {}

  /** Checks after one that they depend on has failed are left out. */
  async run(durability: Durability, resetClock: boolean): Promise<void> {
    const { store } = this;
    const found = await this.read("server", () =>
      store.command((client) => Promise.all([inspect(client), rightsOf(client, store.settings.name, KEY_NAMES)]), {
        impatient: true,
      }),
    );
    if (found === undefined) return;
    const [facts, rights] = found;
    this.file("server", checkServer(facts));
    this.file("durability", checkDurability(facts, durability, rights));
    this.file("memory", checkMemory(facts));
    this.file("replicas", checkReplicas(facts, store.requiredReplicas));
    const format = await this.read("format", () => checkFormat(store));
    if (format === undefined) return;
    this.file("permissions", checkPermissions(rights));
    this.file("format", format);
    await this.check("clock", () => checkClock(store, resetClock));
    await this.check("keys", () => checkKeys(store));
    // Figures from keys that disagree would mislead, if they could be read at all.
    if (this.findings.at(-1)?.level === "failure") return;
    const stats = await this.read("orders", () => readStats(store, {}));
    if (stats === undefined) return;
    this.file("scheduler", checkScheduler(stats));
    await this.check("orders", () => checkOrders(store, stats));
  }

  private file(check: Check, remarks: Remark[] = []): void {
    this.findings.push(...remarks.map((remark) => ({ check, ...remark })));
  }

  private async check(check: Check, examine: () => Promise<Remark[]>): Promise<void> {
    this.file(check, await this.read(check, examine));
  }

  /** What Redis refuses becomes a finding, and gives undefined. */
  private async read<Result>(check: Check, reading: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await reading();
    } catch (error) {
      if (!(error instanceof BaylineError)) throw error;
      this.file(/\bACL\b/.test(error.message) ? "permissions" : check, [remarkOn(error)]);
      return undefined;
    }
  }
}

/**
 * Examines a queue and its server, and reports what `connect` would refuse as well. It throws only for bad options, and
 * writes nothing unless it resets the clock.
 */
export async function diagnose(connection: ConnectOptions, options: DiagnoseOptions = {}): Promise<Diagnosis> {
  const settings = settingsOf(connection);
  const { resetClock } = parse(diagnoseSchema, options, "the options");
  const store = new Store({ ...settings, durability: "unchecked" });
  const examination = new Examination(store);
  await examination.run(settings.durability as Durability, resetClock).finally(() => store.close());
  const { findings } = examination;
  const healthy = findings.every(({ level }) => level !== "failure");
  return { queue: settings.name, address: store.address, healthy, findings };
}
