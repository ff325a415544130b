import { type Band, type Enqueued, type Order, unusedInWords, ValidationError } from "@bayline/core";
import { Producer } from "@bayline/producer";
import type { Command } from "commander";
import { addCommand, type WriteOptions } from "../command.ts";
import { withQueueToWrite } from "../connection.ts";
import { addDetailOptions, DETAIL_FIELDS, type DetailFlags, nowOf, readDetails } from "../order-flags.ts";
import { printResult, say } from "../terminal/output.ts";
import { readTime } from "../times.ts";
import { number, word } from "../values.ts";
import { describeOrder, describeState } from "../views/order.ts";

interface AddOptions extends WriteOptions, DetailFlags {
  orderId?: string;
  vehicle: string;
  severityScore?: number;
  severityBand?: Band;
  outOfService?: boolean;
  reportedAt?: string;
  notBefore?: string;
  defectKey?: string;
}

function describeOutcome({ outcome }: Enqueued, order: Order, typedId: string): string {
  const which = describeOrder(order);
  const what = {
    created: `Added ${which}.`,
    duplicate: `Nothing changed: ${which} is already known.`,
    raised: `Raised ${which}, which keeps its age.`,
    merged: `Merged ${typedId} into ${which}, which is open for the same defect.`,
  };
  const unused = order.unused ? ` Kept as text: ${unusedInWords(order.unused)}.` : "";
  return `${what[outcome]} It is ${describeState(order)}.${unused}`;
}

async function add(id: string | undefined, options: AddOptions): Promise<void> {
  const { orderId = id, vehicle, severityScore, severityBand, outOfService, defectKey } = options;
  if (orderId === undefined || (id ?? orderId) !== orderId) {
    throw new ValidationError("give the order one id: either after add, or with --id", { field: "orderId" });
  }
  await withQueueToWrite(options, async (queue) => {
    const now = await nowOf(queue);
    const result = await new Producer(queue, { name: options.by }).enqueue({
      ...{ orderId, vehicle, severityScore, severityBand, outOfService, defectKey },
      ...(await readDetails(options, now)),
      reportedAt: await readTime("reportedAt", options.reportedAt, now, "ago"),
      notBefore: await readTime("notBefore", options.notBefore, now),
    });
    await printResult(options, result, async () => {
      say(describeOutcome(result, (await queue.get(result.orderId)) as Order, orderId));
    });
  });
}

export function registerAdd(program: Command): void {
  const command = addCommand(program, "add [id]", {
    summary: "add one order",
    description: "Add one order. It needs an id, a vehicle, and --score, --band or --oos. Adding it again is harmless.",
    examples: [
      'bayline add RO-1 --vehicle 00601 --oos --site reno --skill brakes --summary "Air leak"',
      "bayline add RO-2 --vehicle 00417 --score 20 --reported-at 6d",
    ],
    writes: true,
    fields: DETAIL_FIELDS,
  })
    .option("--id, --order-id <id>", "your id for the order, if not given first")
    .requiredOption("--vehicle <unit>", "the VIN or unit number")
    .option("--score, --severity-score <n>", "0-34 is minor, 35-69 major, 70-100 critical", number)
    .option("--band, --severity-band <band>", "minor, major or critical", word)
    .option("--oos, --out-of-service", "a DOT out-of-service defect: always critical")
    .option("--reported-at <time>", "when waiting began; 6d is six days ago (default: now)")
    .option("--not-before <time>", "it can't be claimed earlier")
    .option("--defect-key <key>", "names the defect, so that repeated reports make one order");
  addDetailOptions(command).action(add);
}
