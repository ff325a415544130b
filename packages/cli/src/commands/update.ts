import { invalid, type OrderUpdate, ValidationError } from "@bayline/core";
import { Producer } from "@bayline/producer";
import type { Command } from "commander";
import { addCommand, type WriteOptions } from "../command.ts";
import { withQueueToWrite } from "../connection.ts";
import { addDetailOptions, DETAIL_FIELDS, type DetailFlags, nowOf, readDetails } from "../order-flags.ts";
import { readTime } from "../times.ts";
import { words } from "../values.ts";
import { printChanged } from "../views/order.ts";

interface Options extends WriteOptions, DetailFlags {
  vehicle?: string;
  reportedAt?: string;
  notBefore?: string;
  outOfService?: boolean;
  force?: boolean;
  clear?: string[];
  reason?: string;
}

const CLEARABLE = new Map<string, Exclude<keyof OrderUpdate, "vehicle">>([
  ["oos", "outOfService"],
  ["sites", "sites"],
  ["skills", "skills"],
  ["deadline", "slaDeadline"],
  ["hard-deadline", "hardDeadline"],
  ["not-before", "notBefore"],
  ["summary", "summary"],
  ["minutes", "estimatedMinutes"],
  ["order-data", "data"],
]);
const CLEARABLE_NAMES = [...CLEARABLE.keys()].join(", ");

async function readChanges(options: Options, now: number): Promise<OrderUpdate> {
  const { vehicle, outOfService } = options;
  const reportedAt = await readTime("reportedAt", options.reportedAt, now, "ago");
  const notBefore = await readTime("notBefore", options.notBefore, now);
  const changes: OrderUpdate = { ...(await readDetails(options, now)), vehicle, outOfService, reportedAt, notBefore };
  for (const name of new Set(options.clear)) {
    const field = CLEARABLE.get(name) ?? CLEARABLE.get(`${name}s`);
    if (field === undefined) throw invalid("clear", `must be one of ${CLEARABLE_NAMES}`);
    if (changes[field] != null) {
      throw invalid("clear", `${name} would undo its new value: leave one of them out`);
    }
    changes[field] = null;
  }
  if (Object.values(changes).every((value) => value === undefined)) {
    throw new ValidationError(
      "say what to change: --vehicle, --oos, --site, --skill, --deadline, --hard-deadline, --reported-at, --not-before, --summary, --minutes, --order-data or --clear",
    );
  }
  return changes;
}

async function update(id: string, options: Options): Promise<void> {
  const { by, reason, force } = options;
  const order = await withQueueToWrite(options, async (queue) =>
    new Producer(queue).update(id, await readChanges(options, await nowOf(queue)), { by, reason, force }),
  );
  await printChanged(options, "Updated", order);
}

export function registerUpdate(program: Command): void {
  const command = addCommand(program, "update <id>", {
    summary: "correct an order's vehicle, sites, skills, deadline or details",
    description: "Correct an order. Each flag replaces its field whole. To change a band, retune.",
    examples: [
      "bayline update RO-2 --site elko --deadline 2d",
      "bayline update RO-1 --clear skills",
      'bayline update RO-3 --clear oos --force --reason "Wrong truck"',
    ],
    writes: true,
    fields: DETAIL_FIELDS,
  });
  addDetailOptions(command)
    .option("--vehicle <unit>", "the vehicle that it is really for")
    .option("--reported-at <time>", "when it was really reported; 6d is six days ago; needs a reason")
    .option("--not-before <time>", "when work may begin; needs a reason")
    .option("--oos, --out-of-service", "mark it out of service, which makes it critical")
    .option("--force", "needed, with a reason, for --clear oos")
    .option("--clear <field>", `return a field to its default: ${CLEARABLE_NAMES}`, words)
    .option("--reason <text>", "why, for the history")
    .action(update);
}
