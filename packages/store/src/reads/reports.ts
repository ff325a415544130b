import { type Band, type KeptReport, toIso } from "@bayline/core";
import { decodeDetails } from "../kept-fields.ts";
import reportsScript from "../lua/scripts/reports.lua";
import { isoOrNull } from "../record.ts";
import type { Store } from "../store.ts";

/** What kept-reports.lua stores beside a report's details. */
interface Facts {
  band: Band;
  reportedAt: string;
  outOfService?: "1";
  deadline?: string;
  hardDeadline?: true;
  notBefore?: number;
  source?: string;
  raised?: true;
  withdrawnAt?: number;
}

/** Each may be 64 KiB. */
const PAGE_SIZE = 50;

function decodeReport(facts: Facts, details: object): KeptReport {
  return {
    ...decodeDetails(details),
    severityBand: facts.band,
    outOfService: facts.outOfService !== undefined,
    reportedAt: toIso(Number(facts.reportedAt)),
    slaDeadline: isoOrNull(facts.deadline),
    hardDeadline: facts.hardDeadline ?? false,
    notBefore: isoOrNull(facts.notBefore),
    source: facts.source ?? null,
    raised: facts.raised ?? false,
    withdrawnAt: isoOrNull(facts.withdrawnAt),
  };
}

/** Oldest first. They are read a page at a time, so a caller that stops early pays for no more. */
export async function* walkReports(store: Store, id: string): AsyncGenerator<KeptReport> {
  for (let first = 1, total = 1; first <= total; first += PAGE_SIZE) {
    const { result, attachments } = await store.read<{ total: number }>(reportsScript, { id, first, count: PAGE_SIZE });
    for (let line = 0; line < attachments.length; line += 2) {
      yield decodeReport(JSON.parse(attachments[line] as string), JSON.parse(attachments[line + 1] as string));
    }
    total = result.total;
  }
}

export async function readReports(store: Store, id: string): Promise<KeptReport[]> {
  const reports: KeptReport[] = [];
  for await (const report of walkReports(store, id)) reports.push(report);
  return reports;
}
