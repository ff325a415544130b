import type { FleetReport } from "@bayline/insight";
import { COUNTING_RULES, coverageOf, daysLabel, reportTables } from "@bayline/insight/browser";
import type { VNode } from "preact";
import type { Choices } from "../address.ts";
import { useReading, useShop } from "../context.ts";
import { patiently, type Query } from "../data/api.ts";
import { download } from "../data/download.ts";
import { Pending } from "../panels/pending.tsx";
import { Button, TaskButton } from "../parts/button.tsx";
import { DeclaredTable } from "../parts/declared-table.tsx";
import { paragraphs } from "../parts/text.tsx";
import type { Field, Values } from "../tasks/fields.ts";
import { Form } from "../tasks/form.tsx";
import type { Task } from "../tasks/task.ts";
import { BROWSER_ZONE } from "../words.ts";

/** The server knows these words, so a bookmark of today's report is always of today. */
const PERIODS: Record<string, Choices> = {
  Today: { from: "today", to: undefined },
  Yesterday: { from: "yesterday", to: undefined },
  "Last 7 days": { from: undefined, to: undefined },
};

function downloadTask(format: "html" | "xlsx", query: Query, { from, to }: FleetReport): Task {
  const [title, name] = [
    format === "html" ? "Download to print" : "Download for Excel",
    `report-${from}-to-${to}.${format}`,
  ];
  return {
    verb: title,
    title,
    send: (api) => download(api, "report", { ...query, from, to, format }, name).then(() => `Downloaded ${name}.`),
  };
}

function Figures({ report, query, onSite }: { report: FleetReport; query: Query; onSite(site: string): void }): VNode {
  return (
    <>
      <h3 class="period">{daysLabel(report)}</h3>
      <p class="quiet">{coverageOf(report)}</p>
      {paragraphs(report.notices, "late")}
      <div class="links">
        <TaskButton task={downloadTask("html", query, report)} />
        <TaskButton task={downloadTask("xlsx", query, report)} />
      </div>
      {Object.values(reportTables(report)).map((table) => (
        <DeclaredTable key={table.title} table={table} onSite={onSite} />
      ))}
      <details>
        <summary>How it is counted</summary>
        {paragraphs(COUNTING_RULES, "quiet")}
      </details>
    </>
  );
}

function Report({ query, onSite }: { query: Query; onSite(site: string): void }): VNode {
  const reading = useReading((api): Promise<FleetReport> => api.get("report", query, patiently()), "once");
  return reading.value ? (
    <Figures report={reading.value} query={query} onSite={onSite} />
  ) : (
    <Pending reading={reading} />
  );
}

export function ReportPage(): VNode {
  const { site, snapshot, address } = useShop();
  const { from, to, shop = site } = address.choices;
  const choose = (change: Choices): void => address.amend({ choices: { ...address.choices, ...change } });
  const sites = [...new Set([...snapshot.background.sites, shop])].filter(Boolean);
  const days: Field[] = [
    { name: "from", label: "From", type: "date", optional: true, initial: from },
    { name: "to", label: "To", type: "date", optional: true, initial: to },
  ];
  const query = { site: shop, from, to, timezone: BROWSER_ZONE };
  return (
    <>
      <div class="links">
        <select aria-label="Site" value={shop} onChange={(event) => choose({ shop: event.currentTarget.value })}>
          <option value="">All sites</option>
          {sites.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {Object.entries(PERIODS).map(([name, period]) => {
          const isShown = period.from === from && period.to === to;
          return (
            <Button key={name} primary={isShown} aria-pressed={isShown} onClick={() => choose(period)}>
              {name}
            </Button>
          );
        })}
      </div>
      <div class="in-a-row">
        <Form
          key={`${from} ${to}`}
          fields={days}
          verb="Show"
          send={async (period: Values) => choose(period as Choices)}
        />
      </div>
      <Report key={JSON.stringify(query)} query={query} onSite={(name) => choose({ shop: name })} />
    </>
  );
}
