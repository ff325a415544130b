import type { FleetReport } from "@bayline/insight";
import { COUNTING_RULES, coverageOf, daysLabel, reportTables } from "@bayline/insight/browser";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useReading, useShop } from "../context.ts";
import { patiently, type Query } from "../data/api.ts";
import { download } from "../data/download.ts";
import { Pending } from "../panels/pending.tsx";
import { TaskButton } from "../parts/button.tsx";
import { DeclaredTable } from "../parts/declared-table.tsx";
import { paragraphs } from "../parts/text.tsx";
import type { Field, Values } from "../tasks/fields.ts";
import { Form } from "../tasks/form.tsx";
import type { Task } from "../tasks/task.ts";
import { BROWSER_ZONE } from "../words.ts";

const PERIOD: Field[] = [
  { name: "from", label: "From", type: "date", optional: true },
  { name: "to", label: "To", type: "date", optional: true },
];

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

function Report({ report, query }: { report: FleetReport; query: Query }): VNode {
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
        <DeclaredTable key={table.title} table={table} />
      ))}
      <details>
        <summary>How it is counted</summary>
        {paragraphs(COUNTING_RULES, "quiet")}
      </details>
    </>
  );
}

export function ReportPage(): VNode {
  const { api, site } = useShop();
  const query = { site, timezone: BROWSER_ZONE };
  const lastWeek = useReading((): Promise<FleetReport> => api.get("report", query, patiently()), site);
  const [chosen, setChosen] = useState<FleetReport>();
  async function send(period: Values): Promise<void> {
    setChosen(await api.get<FleetReport>("report", { ...query, ...(period as Query) }, patiently()));
  }
  const report = chosen ?? lastWeek.value;
  return (
    <>
      <div class="in-a-row">
        <Form fields={PERIOD} verb="Show" send={send} />
      </div>
      {report ? <Report report={report} query={query} /> : <Pending reading={lastWeek} />}
    </>
  );
}
