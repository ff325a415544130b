import { invalid, MINUTE, messageOf, type OrderUpdate } from "@bayline/core";
import type { Queue } from "@bayline/store";
import { type Command, Option } from "commander";
import { readDuration, readTime } from "./times.ts";
import { addSiteOptions, names, number } from "./values.ts";

/** The fields that both `add` and `update` set. */
export interface DetailFlags {
  sites?: string[];
  skills?: string[];
  slaDeadline?: string;
  hardDeadline?: string;
  summary?: string;
  estimatedMinutes?: string;
  orderData?: string;
}

export const DETAIL_FIELDS = { data: "--order-data" };

export function addDetailOptions(command: Command): Command {
  return addSiteOptions(command, "a shop that may take it; repeatable")
    .option("--skill, --skills <name>", "a skill that it needs; repeatable", names)
    .option("--deadline, --sla-deadline <time>", "when it should be completed")
    .addOption(
      new Option("--hard-deadline <time>", "a deadline that must be met: it goes ahead as that nears").conflicts(
        "slaDeadline",
      ),
    )
    .option("--summary <text>", "what is wrong, for people")
    .option("--minutes, --estimated-minutes <n>", "how long it should take, such as 90 or 1.5h")
    .option("--order-data <json>", "your own JSON, kept with the order");
}

/** The queue's time, which is Redis's or a manual clock's, and not this machine's. */
export async function nowOf(queue: Queue): Promise<number> {
  return Date.parse((await queue.info()).now);
}

function readMinutes(text: string): number {
  return /[a-z]/i.test(text) ? readDuration("estimatedMinutes", text) / MINUTE : number(text);
}

function readData(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalid("data", `must be JSON, such as '{"po":"8841"}': ${messageOf(error)}`);
  }
}

export async function readDetails(flags: DetailFlags, now: number): Promise<OrderUpdate> {
  const hardDeadline = await readTime("hardDeadline", flags.hardDeadline, now);
  return {
    sites: flags.sites,
    skills: flags.skills,
    slaDeadline: hardDeadline ?? (await readTime("slaDeadline", flags.slaDeadline, now)),
    hardDeadline: hardDeadline === undefined ? undefined : true,
    summary: flags.summary,
    estimatedMinutes: flags.estimatedMinutes === undefined ? undefined : readMinutes(flags.estimatedMinutes),
    data: flags.orderData === undefined ? undefined : readData(flags.orderData),
  };
}
