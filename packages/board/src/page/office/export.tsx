import { deletionInWords } from "@bayline/core";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useShop } from "../context.ts";
import { download } from "../data/download.ts";
import { type Field, localTime, type Values } from "../tasks/fields.ts";
import { Form } from "../tasks/form.tsx";
import { BROWSER_ZONE, dateAndTime } from "../words.ts";

const KINDS = [
  { value: "open", label: "Open orders" },
  { value: "closed", label: "Closed orders" },
  { value: "all", label: "All orders" },
  { value: "events", label: "Every change" },
];

const FORMATS = [
  { value: "xlsx", label: "Excel" },
  { value: "csv", label: "CSV" },
  { value: "json", label: "JSON" },
];

const FIELDS: Field[] = [
  { name: "kind", label: "What", type: "radio", choices: KINDS, initial: "open" },
  {
    name: "from",
    label: "From",
    type: "date",
    optional: true,
    hint: "By when an order was reported, or a change made.",
  },
  { name: "before", label: "To", type: "date", optional: true },
  { name: "vehicle", label: "Vehicle", optional: true },
  {
    name: "format",
    label: "As",
    type: "radio",
    choices: FORMATS,
    initial: "xlsx",
    hint: "Excel has the board's columns, in your time zone. CSV and JSON have every field, for a program.",
  },
];

/** Midnight in the browser's zone: 0 for the start of the day, and 24 for its end. */
function midnightOf(day: unknown, hour: 0 | 24): string | undefined {
  return day ? (new Date(new Date(`${day}T00:00`).setHours(hour)).toJSON() ?? String(day)) : undefined;
}

export function ExportPage(): VNode {
  const { api, site, session, snapshot } = useShop();
  const [saved, setSaved] = useState<string>();
  async function send({ kind, from, before, vehicle, format }: Values): Promise<void> {
    setSaved(undefined);
    const name = `${kind === "events" ? "changes" : `${kind}-orders`}-${localTime(snapshot.now).slice(0, 10)}.${format}`;
    const query = {
      events: kind === "events",
      state: ["open", "closed"].find((state) => state === kind),
      from: midnightOf(from, 0),
      before: midnightOf(before, 24),
      vehicle: vehicle as string,
      format: format as string,
      timezone: format === "xlsx" ? BROWSER_ZONE : undefined,
      site,
    };
    const deletedUpTo = (await download(api, "export", query, name)).get("bayline-deleted-up-to");
    setSaved(`Downloaded ${name}.${deletedUpTo ? ` ${deletionInWords(dateAndTime(deletedUpTo, snapshot.now))}` : ""}`);
  }
  return (
    <>
      <p class="quiet">A file for {site || (session.sites ? "all your sites" : "all sites")}.</p>
      <Form fields={FIELDS} verb="Download" send={send} />
      <p aria-live="polite">{saved}</p>
    </>
  );
}
