import { basename } from "node:path";
import { counted, MINUTE, parse, shiftSchema, ValidationError } from "@bayline/core";
import type { SimulateOptions, Simulation } from "@bayline/simulate";
import type { Command } from "commander";
import { addCommand } from "../command.ts";
import { EXIT } from "../failure.ts";
import { addDateOrderOption, addReadingOptions, printProblems } from "../file-flags.ts";
import { notice, printResult } from "../terminal/output.ts";
import { harmless } from "../terminal/text.ts";
import { readDuration } from "../times.ts";
import { names, number } from "../values.ts";
import { readChanges, readReserve } from "../what-if-flags.ts";
import { readOrdersFor, type SourceFlags } from "../what-if-sources.ts";
import { writeWhole } from "../whole-file.ts";

interface Options extends SourceFlags {
  mechanics?: number;
  roster?: string;
  hours?: string;
  days?: string;
  jobLength?: string;
  reserve?: string[];
  policy?: string;
  compare?: string[];
  staffFor?: number;
  report?: string;
}

const EITHER_STAFF = "give either --mechanics N, for each site, or --roster FILE";

/** With no mechanics given, only a search can supply them. */
function requireStaffing({ staffFor }: Options, cause: string): void {
  if (staffFor !== undefined) return;
  throw new ValidationError(`${cause}${EITHER_STAFF}; or find how many with --staff-for 90`, { field: "mechanics" });
}

async function settingsOf(options: Options): Promise<SimulateOptions> {
  const { mechanics, roster, jobLength, reserve, policy, compare = [] } = options;
  if (mechanics !== undefined && roster !== undefined) throw new ValidationError(EITHER_STAFF, { field: "mechanics" });
  return {
    mechanics,
    staffFor: options.staffFor,
    reserve: reserve?.map(readReserve),
    jobMinutes: jobLength === undefined ? undefined : readDuration("jobLength", jobLength) / MINUTE,
    policy: policy === undefined ? undefined : (await readChanges("policy", policy)).policy,
    compare: await Promise.all(
      compare.map(async (text) => ({
        name: (text.includes("=") ? text : basename(text)).slice(0, 128),
        ...(await readChanges("compare", text)),
      })),
    ),
  };
}

function jsonOf({ runs: [{ bands, ...chosen }, ...comparisons], staffing, assumptions }: Simulation): object {
  const needs = staffing && {
    staffing: Object.fromEntries(staffing.sites.map(({ site, mechanics }) => [site, mechanics])),
    staffingDetails: Object.fromEntries(staffing.sites.map(({ site, ...details }) => [site, details])),
  };
  return { bands, ...chosen, comparisons, ...needs, assumptions };
}

async function run(file: string | undefined, options: Options): Promise<void> {
  const { hours, days, timezone } = options;
  parse(shiftSchema, { hours, days, timezone: timezone ?? "UTC" }, "the shift");
  const settings = await settingsOf(options);
  const hasStaff = settings.mechanics !== undefined || options.roster !== undefined;
  if (!hasStaff && !options.fromQueue) requireStaffing(options, "");
  const orders = await readOrdersFor(file, options, !hasStaff);
  if (!hasStaff && !orders.fleet?.roster) requireStaffing(options, "the queue has no roster: ");

  const { readRoster } = await import("@bayline/intake");
  const { mechanics: roster, notices = [] } =
    options.roster === undefined ? {} : await readRoster(options.roster, { timezone: orders.timezone });
  const whatIf = await import("@bayline/simulate");
  const shift = { hours, days, timezone: orders.timezone };
  const result = await whatIf.simulate(orders.arrivals, { ...settings, roster, ...orders.fleet, shift });
  const badRows = [...orders.bad, ...result.refused]
    .map(({ line, error }) => ({ line: line as number, ...error.toJSON() }))
    .sort((one, other) => one.line - other.line);
  result.assumptions.push(...orders.assumptions);
  if (badRows.length > 0) {
    result.assumptions.push(`Left out: ${counted(badRows.length, "bad row")}.`);
    process.exitCode = EXIT.refused;
  }
  printProblems(badRows, [...(orders.notices ?? []), ...notices.map((text) => `in the roster, ${text}`)]);

  if (options.report !== undefined) {
    const page = whatIf.htmlReport(result, orders.name);
    await writeWhole(options.report, async (output) => output.write(page));
    notice(`Wrote the report to ${harmless(options.report)}.`);
  }
  const { printSimulation } = await import("../views/simulation.ts");
  await printResult(options, { ...jsonOf(result), badRows }, () => printSimulation(result));
}

export function registerSimulate(program: Command): void {
  const command = addCommand(program, "simulate [file]", {
    summary: "replay orders to see what a policy would do, or how many mechanics a shop needs",
    description:
      "Replay a file of orders (- for standard input), or a live queue's, in memory. It never writes to a live queue, and reads one only with --from-queue.",
    examples: [
      "bayline simulate orders.csv --mechanics 3 --compare mechanics=4 --report what-if.html",
      "bayline simulate orders.csv --roster roster.csv --hours 07:00-15:30 --days mon-fri",
      "bayline simulate orders.csv --staff-for 90",
      "bayline simulate --from-queue --since 90d --compare add-mechanic=Reno",
    ],
    fields: { jobMinutes: "--job-length" },
  });
  addDateOrderOption(addReadingOptions(command))
    .option("--from-queue", "in place of a file: the live queue's orders, with its policy, roster and shifts")
    .option("--since <time>", "with --from-queue, only orders reported from then on: 2026-03-01, or 90d for ago")
    .option("--sample", "in place of a file: half a year of a made-up fleet")
    .option("--mechanics <n>", "so many at each site, each with every skill", number)
    .option(
      "--roster <file>",
      "in place of --mechanics: a table of name, site, and any skills, bands, capacity and shift",
    )
    .option("--hours <from-to>", "working hours, such as 07:00-15:30 (default: around the clock)")
    .option("--days <days>", "working days, such as mon-fri (default: all)")
    .option(
      "--timezone <zone>",
      "of the hours, and of times with no offset (default: the mapping's, else this machine's)",
    )
    .option("--job-length <time>", "the length of a job with no estimate (default: 2h)")
    .option("--reserve <band=n>", "of each site's mechanics, n take only this band; repeatable", names)
    .option(
      "--policy <settings>",
      "such as minor-rises-after=3d,major-sla=2d, or a JSON file (default: the default policy)",
    )
    .option(
      "--compare <settings>",
      "another run, as --policy, or with mechanics=N, reserve-minor=N, add-mechanic=SITE or remove-mechanic=SITE; repeatable",
      (text, earlier = []): string[] => [...earlier, text],
    )
    .option(
      "--staff-for <percent>",
      "find each site's fewest mechanics with whom this share of every band meets its deadline",
      (text) => number(text.replace(/%\s*$/, "")),
    )
    .option("--html, --report <file>", "also write one HTML page with charts")
    .action(run);
}
