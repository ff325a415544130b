import { BANDS, type Band, type Enqueued } from "@bayline/core";
import type { Shop } from "../context.ts";
import { type Api, Problem } from "../data/api.ts";
import { capital } from "../words.ts";
import type { Choice, Field, Task, Values } from "./task.ts";

export const BAND: Field = {
  name: "severityBand",
  label: "Band",
  type: "radio",
  choices: BANDS.map((band: Band): Choice => ({ value: band, label: capital(band) })),
};

async function send(api: Api, { sites, skills, outOfService, estimatedMinutes, ...text }: Values): Promise<string> {
  const { orderId, outcome } = await api
    .post<Enqueued>("orders", {
      ...text,
      outOfService: outOfService !== undefined,
      sites: sites && [sites],
      skills: skills?.split(",").filter((skill: string): boolean => skill.trim() !== ""),
      // What is no number goes as it was typed, to be refused: as NaN it would become null, and pass for blank.
      estimatedMinutes: Number.isFinite(Number(estimatedMinutes)) ? Number(estimatedMinutes) : estimatedMinutes,
    })
    .catch((error: unknown): never => {
      // The form has no score to give.
      throw error instanceof Problem && error.field === "severityScore"
        ? new Problem("Choose a band, or tick out of service.", BAND.name)
        : error;
    });
  if (outcome === "duplicate") {
    throw new Problem(`There is already an order ${orderId}, and nothing was changed. Use another number.`, "orderId");
  }
  return outcome === "created"
    ? `Added order ${orderId}.`
    : `Order ${orderId} was already open, and is now ${outcome}.`;
}

export function addTask({ session, site, snapshot }: Shop): Task {
  const own = session.sites ?? [];
  const fields: Field[] = [
    { name: "orderId", label: "Order number" },
    { name: "vehicle", label: "Vehicle" },
    { name: "summary", label: "What is wrong", optional: true },
    BAND,
    { name: "outOfService", label: "Out of service (always critical)", type: "checkbox" },
    {
      name: "sites",
      label: "Site",
      optional: true,
      initial: site,
      suggestions: own.length > 0 ? own : snapshot.background.sites,
      hint: `Leave it blank if any ${own.length > 0 ? "of your sites" : "site"} may take it.`,
    },
    { name: "skills", label: "Skills", optional: true, hint: "With commas between them." },
    { name: "estimatedMinutes", label: "Minutes of work", optional: true },
  ];
  return { verb: "Add", title: "Add an order", fields, send };
}
