// The heaviest inputs that the limits allow, and how long each keeps other callers waiting.
import { figure, table } from "../report.ts";
import type { BenchServer } from "../server.ts";
import type { Settings } from "../versus.ts";
import { bigBackup } from "./backup.ts";
import { allBusy, largeRoster, longList } from "./floor.ts";
import { manySiteLists, manySites, manySkillGroups } from "./groups.ts";
import { hugePage, largeWorkbook, longBodies, manyStreams } from "./http.ts";
import { type StallCase, stallOf } from "./measure.ts";
import { bigMigration } from "./migration.ts";
import { longPlans } from "./plan.ts";
import { weeksReport } from "./report.ts";
import { largeSyncs } from "./sync.ts";
import { longHistory, longReason } from "./upkeep.ts";

/** `--rows` picks among these names. */
const CASES: Record<string, StallCase> = {
  reason: longReason,
  history: longHistory,
  groups: manySkillGroups,
  sites: manySites,
  pairs: manySiteLists,
  migration: bigMigration,
  backup: bigBackup,
  report: weeksReport,
  plan: longPlans,
  bodies: longBodies,
  sync: largeSyncs,
  page: hugePage,
  workbook: largeWorkbook,
  streams: manyStreams,
  roster: largeRoster,
  interruptions: allBusy,
  visit: longList,
};

export async function measureStalls(server: BenchServer, { size, rows }: Settings): Promise<void> {
  const printRow = table("Heavy calls", ["input", "longest script", "event loop held", "Redis grew by", "outcome"]);
  const longest = new Map<string, { ms: number; input: string }>();

  async function measure(input: string, work: () => Promise<unknown>): Promise<void> {
    let outcome: unknown;
    const { scripts, eventLoopMs, redisBytes } = await stallOf(server, async () => (outcome = await work()));
    for (const [name, ms] of scripts) if (ms > (longest.get(name)?.ms ?? 0)) longest.set(name, { ms, input });
    const [worst] = [...scripts].sort(([, one], [, other]) => other - one);
    printRow(
      input,
      worst ? `${figure(worst[1])} ms (${worst[0]})` : "under 0.2 ms",
      `${Math.round(eventLoopMs)} ms`,
      redisBytes > 1e6 ? `${figure(redisBytes / 1e6)} MB` : "",
      typeof outcome === "string" ? outcome : "",
    );
  }

  for (const [name, run] of Object.entries(CASES)) {
    await server.reset();
    if (rows.test(name)) await run(server, measure, size);
  }
  const printScript = table("Each script's longest run", ["script", "longest run", "on"]);
  for (const [name, { ms, input }] of [...longest].sort(([, one], [, other]) => other.ms - one.ms)) {
    printScript(name, `${figure(ms)} ms`, input);
  }
}
