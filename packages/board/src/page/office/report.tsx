import { BANDS } from "@bayline/core";
import type { FleetReport, ScopeFigures } from "@bayline/insight";
import {
  COUNTING_RULES,
  coverageOf,
  daysLabel,
  FIGURE_LABELS,
  FIGURE_NAMES,
  type FigureName,
} from "@bayline/insight/labels";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useReading, useShop } from "../context.ts";
import { patiently, type Query } from "../data/api.ts";
import { download } from "../data/download.ts";
import { Pending } from "../panels/pending.tsx";
import { ShowButton, TaskButton } from "../parts/button.tsx";
import { Table } from "../parts/table.tsx";
import { paragraphs } from "../parts/text.tsx";
import type { Field, Values } from "../tasks/fields.ts";
import { Form } from "../tasks/form.tsx";
import type { Task } from "../tasks/task.ts";
import { BROWSER_ZONE, capital, count } from "../words.ts";

const PERIOD: Field[] = [
  { name: "from", label: "From", type: "date", optional: true },
  { name: "to", label: "To", type: "date", optional: true },
];

function figure(value: number | null): string {
  return value === null ? "–" : count(Number(value.toFixed(1)));
}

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

function Figures({
  label,
  scopes,
}: {
  label: string;
  scopes: [heading: string, Omit<ScopeFigures, "bands">][];
}): VNode {
  const columns = scopes.map(([heading, scope]) => [heading, (name: FigureName) => figure(scope[name])]);
  return (
    <Table
      label={label}
      rows={FIGURE_NAMES}
      columns={{ Figure: (name) => FIGURE_LABELS[name], ...Object.fromEntries(columns) }}
    />
  );
}

function Lists({ report: { total, mostDowntime, oldestOpen } }: { report: FleetReport }): VNode {
  return (
    <>
      {mostDowntime.length > 0 && <h3>Most downtime</h3>}
      <Table
        label="Most downtime"
        rows={mostDowntime}
        columns={{
          Vehicle: ({ vehicle }) => <ShowButton panel={{ kind: "vehicle", name: vehicle }}>{vehicle}</ShowButton>,
          "Hours out of service": ({ outOfServiceHours }) => figure(outOfServiceHours),
          "At the end": ({ outAtEnd }) => outAtEnd && "Still out of service",
        }}
      />
      {oldestOpen.length > 0 && <h3>Oldest open orders, at the end</h3>}
      <Table
        label="Oldest open orders"
        rows={oldestOpen}
        columns={{
          Order: ({ orderId }) => <ShowButton panel={{ kind: "order", name: orderId }}>{orderId}</ShowButton>,
          Vehicle: ({ vehicle }) => vehicle,
          Job: ({ band, summary }) => `${capital(band)}${summary ? `: ${summary}` : ""}`,
          "Days open": ({ ageHours }) => figure(ageHours / 24),
        }}
      />
      {total.holdReasons.length > 0 && <h3>Why orders were on hold</h3>}
      <Table
        label="Reasons for holds"
        rows={total.holdReasons}
        columns={{
          Reason: ({ reason }) => reason,
          Holds: ({ holds }) => count(holds),
          Hours: ({ hours }) => figure(hours),
        }}
      />
    </>
  );
}

function Report({ report, query }: { report: FleetReport; query: Query }): VNode {
  const { total, previous, notices } = report;
  const sites = Object.entries(report.sites);
  return (
    <>
      <h3 class="period">{daysLabel(report)}</h3>
      <p class="quiet">{coverageOf(report)}</p>
      {paragraphs(notices, "late")}
      <div class="links">
        <TaskButton task={downloadTask("html", query, report)} />
        <TaskButton task={downloadTask("xlsx", query, report)} />
      </div>
      <Figures
        label="Figures"
        scopes={[
          ["All", total],
          ["Period before", previous.total],
          ...BANDS.map((band): [string, ScopeFigures["bands"]["minor"]] => [capital(band), total.bands[band]]),
        ]}
      />
      {sites.length > 1 && <h3>By site</h3>}
      {sites.length > 1 && <Figures label="By site" scopes={sites.map(([site, scope]) => [`At ${site}`, scope])} />}
      <Lists report={report} />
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
