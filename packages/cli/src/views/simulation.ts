import { BANDS, type Band } from "@bayline/core";
import type { Run, Simulation } from "@bayline/simulate";
import { print, say } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { paint } from "../terminal/text.ts";

type Row = Run["bands"][Band] & { band: Band; run: Run };

export function printSimulation({ runs, assumptions }: Simulation): void {
  const rows = BANDS.flatMap((band: Band): Row[] => runs.map((run: Run): Row => ({ band, run, ...run.bands[band] })));
  const hours = (value: number | null): string =>
    (value?.toLocaleString("en-US", { minimumFractionDigits: 1, maximumFractionDigits: 1 }) ?? "-").padStart(8);
  printTable(rows, [
    { title: "BAND", value: ({ band, run }: Row): Band | "" => (run.kind === "chosen" ? band : "") },
    { title: "RUN", value: ({ run }: Row): string => run.name, shrinksTo: 12 },
    { title: "ORDERS", value: ({ orders }: Row): number => orders },
    { title: "P50 WAIT", value: ({ p50WaitHours }: Row): string => hours(p50WaitHours) },
    { title: "P95 WAIT", value: ({ p95WaitHours }: Row): string => hours(p95WaitHours) },
    { title: "MAX WAIT", value: ({ maxWaitHours }: Row): string => hours(maxWaitHours) },
    { title: "SLA BREACHES", value: ({ slaBreaches }: Row): number => slaBreaches },
  ]);
  print("Waits are in hours.", "", paint("bold", "Assumptions"));
  for (const sentence of assumptions) say(sentence, "- ");
}
