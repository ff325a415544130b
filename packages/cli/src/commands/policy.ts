import {
  BaylineError,
  counted,
  firstPolicyOf,
  formatDuration,
  type Policy,
  type PolicyChange,
  policyTimelineOf,
  type QueueEvent,
} from "@bayline/core";
import type { Queue } from "@bayline/store";
import { type Command, Option } from "commander";
import { addCommand, type WriteOptions } from "../command.ts";
import { withQueue, withQueueToWrite } from "../connection.ts";
import { notice, printResult, say } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { readDuration, TIMES } from "../times.ts";
import { readSwitch } from "../values.ts";
import { printTimeline } from "../views/events.ts";

type Field = keyof Policy;
type Options = WriteOptions & { reason?: string; history?: boolean; force?: boolean } & Record<
    string,
    string | undefined
  >;

const SETTINGS: Record<Field, { flag: string; meaning: string }> = {
  minorRisesAfterMs: { flag: "--minor-rises-after", meaning: "a minor joins the major lane" },
  minorEscalatesAfterMs: { flag: "--minor-escalates-after", meaning: "a minor joins the escalated lane" },
  majorEscalatesAfterMs: { flag: "--major-escalates-after", meaning: "a major joins the escalated lane" },
  hardDeadlineLeadMs: { flag: "--hard-deadline-lead", meaning: "a hard deadline is near, and its order goes ahead" },
  criticalSlaMs: { flag: "--critical-sla", meaning: "a critical is due" },
  majorSlaMs: { flag: "--major-sla", meaning: "a major is due" },
  minorSlaMs: { flag: "--minor-sla", meaning: "a minor is due" },
  retentionMs: { flag: "--retention", meaning: "a closed order is deleted" },
  finishVisits: { flag: "--finish-visits", meaning: "a truck that is in has its other orders done next" },
};
const FIELDS = Object.keys(SETTINGS) as Field[];

function readChange(options: Options): PolicyChange {
  const change: PolicyChange = {};
  for (const field of FIELDS) {
    const typed = options[field.replace(/Ms$/, "")];
    if (typed === undefined) continue;
    if (field === "finishVisits") change[field] = readSwitch(field, typed);
    else change[field] = readDuration(field, typed);
  }
  return change;
}

function formatSetting(value: number | boolean): string {
  return typeof value === "number" ? formatDuration(value) : value ? "on" : "off";
}

function printPolicy(policy: Policy): void {
  printTable(FIELDS, [
    { title: "SETTING", value: (field) => SETTINGS[field].flag },
    { title: "VALUE", value: (field) => formatSetting(policy[field]) },
    { title: "WHAT HAPPENS", value: (field) => SETTINGS[field].meaning, optional: true },
  ]);
}

function printHistory(events: QueueEvent[], first: Policy): void {
  if (events.length === 0) say("The policy has never been changed.");
  printTimeline(policyTimelineOf(events, first, TIMES));
}

/** It first tries without allowing deletion, since the refusal says how many orders would go. */
async function setPolicy(queue: Queue, change: PolicyChange, { by, reason, force }: Options): Promise<Policy> {
  try {
    const before = await queue.policy();
    const changed = await queue.setPolicy(change, { by, reason, mayDelete: false });
    if (changed.retentionMs < before.retentionMs) {
      notice(
        `That deletes no order yet. Each will be deleted for good ${formatDuration(changed.retentionMs)} after it closes.`,
      );
    }
    return changed;
  } catch (error) {
    if (!force || !(error instanceof BaylineError) || error.refusal?.name !== "retentionWouldDelete") throw error;
    const changed = await queue.setPolicy(change, { by, reason });
    notice(`The next run of retention will delete ${counted(Number(error.refusal.facts.count), "closed order")}.`);
    return changed;
  }
}

async function policy(options: Options): Promise<void> {
  if (options.history) {
    const [events, info] = await withQueue(options, (queue) => Promise.all([queue.policyHistory(), queue.info()]));
    return printResult(options, events, () => printHistory(events, firstPolicyOf(info)));
  }
  const change = readChange(options);
  const current = await (Object.keys(change).length === 0
    ? withQueue(options, (queue) => queue.policy())
    : withQueueToWrite(options, (queue) => setPolicy(queue, change, options)));
  await printResult(options, current, () => printPolicy(current));
}

export function registerPolicy(program: Command): void {
  const command = addCommand(program, "policy", {
    summary: "show or change when orders rise and fall due",
    description:
      "Show the queue's policy, or change it. The very next claim follows a change; deadlines already set stay.",
    examples: [
      "bayline policy",
      'bayline policy --minor-rises-after 3d --critical-sla 2h --reason "Winter"',
      "bayline policy --history",
    ],
    writes: true,
    fields: { ...Object.fromEntries(FIELDS.map((field) => [field, SETTINGS[field].flag])), mayDelete: "--force" },
  });
  for (const [field, { flag, meaning }] of Object.entries(SETTINGS)) {
    const when = field === "hardDeadlineLeadMs" ? "within which" : "after which";
    const [value, opening] = field === "finishVisits" ? ["on|off", "whether"] : ["duration", when];
    command.addOption(new Option(`${flag} <${value}>`, `${opening} ${meaning}`).conflicts("history"));
  }
  command
    .option("--force", "shorten retention even though that deletes orders")
    .option("--reason <text>", "why, for the history")
    .option("--history", "list every change")
    .action(policy);
}
