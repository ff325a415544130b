// Where `simulate` gets its orders: a file, the live queue, or the sample.
import { basename } from "node:path";
import { counted, invalid, machineZone, ValidationError } from "@bayline/core";
import type { BadRow, FileSummary, OrderRow } from "@bayline/intake";
import type { Arrival, SimulateOptions } from "@bayline/simulate";
import type { SharedOptions } from "./command.ts";
import { withQueue } from "./connection.ts";
import { type FileFlags, readMapping, sourceOf } from "./file-flags.ts";
import { nowOf } from "./order-flags.ts";
import { readTime } from "./times.ts";

export interface SourceFlags extends SharedOptions, FileFlags {
  fromQueue?: boolean;
  since?: string;
  sample?: boolean;
}

export interface Orders {
  name: string;
  arrivals: Arrival[];
  bad: BadRow[];
  /** That of `--hours`. */
  timezone: string;
  assumptions: string[];
  /** What there is to know of how a file was read. */
  notices?: string[];
  /** What a live queue brings besides its orders. */
  fleet?: Pick<SimulateOptions, "queuePolicy" | "roster">;
}

/** An exported order is replayed in the band that it ended in. */
function arrivalOf({ line, order, retuneTo }: OrderRow): Arrival {
  return { line, order: retuneTo ? { ...order, severityBand: retuneTo, severityScore: null } : order };
}

function fileAssumptions({ timezone, filtered, closed }: FileSummary): string[] {
  return [
    `Times with no offset are in ${timezone.name}.`,
    filtered > 0 && `The mapping's "only" left out ${counted(filtered, "row")}.`,
    closed > 0 && `Left out: ${counted(closed, "cancelled order")}.`,
  ].filter((sentence): sentence is string => typeof sentence === "string");
}

async function fromFile(file: string, flags: SourceFlags): Promise<Orders> {
  const { readOrders } = await import("@bayline/intake");
  const mapping = await readMapping(flags);
  const { summary, chunks } = await readOrders(sourceOf(file), { mapping, purpose: "replay" });
  const arrivals: Arrival[] = [];
  const bad: BadRow[] = [];
  for await (const chunk of chunks()) {
    for (const row of chunk) {
      if ("error" in row) bad.push(row);
      else arrivals.push(arrivalOf(row));
    }
  }
  const name = file === "-" ? "standard input" : basename(file);
  return {
    name,
    arrivals,
    bad,
    timezone: summary.timezone.name,
    assumptions: fileAssumptions(summary),
    notices: summary.notices,
  };
}

async function fromQueue(flags: SourceFlags, withRoster: boolean): Promise<Orders> {
  const { readLiveFleet } = await import("@bayline/simulate");
  return withQueue(flags, async (queue) => {
    const since = await readTime("since", flags.since, await nowOf(queue), "ago");
    const { policy, roster, ...orders } = await readLiveFleet(queue, { since, withRoster });
    if (orders.arrivals.length === 0) {
      const message = `the queue "${queue.name}" has no order to replay: check --redis, --queue and --since`;
      throw new ValidationError(message);
    }
    const timezone = flags.timezone ?? machineZone();
    return {
      ...orders,
      name: `the queue "${queue.name}"`,
      bad: [],
      timezone,
      fleet: { queuePolicy: policy, ...(roster && { roster }) },
    };
  });
}

async function fromSample({ timezone = "UTC" }: SourceFlags): Promise<Orders> {
  const { SAMPLE_ASSUMPTION, sampleArrivals } = await import("@bayline/simulate");
  return { name: "a made-up fleet", arrivals: sampleArrivals(), bad: [], timezone, assumptions: [SAMPLE_ASSUMPTION] };
}

/** `withRoster` asks a live queue for its roster too. */
export async function readOrdersFor(
  file: string | undefined,
  flags: SourceFlags,
  withRoster: boolean,
): Promise<Orders> {
  if ([file !== undefined, flags.fromQueue, flags.sample].filter(Boolean).length !== 1) {
    throw new ValidationError("give one source of orders: a file, --from-queue or --sample");
  }
  if (flags.since !== undefined && !flags.fromQueue) throw invalid("since", "is only for --from-queue");
  if (file !== undefined) return fromFile(file, flags);
  return flags.fromQueue ? fromQueue(flags, withRoster) : fromSample(flags);
}
