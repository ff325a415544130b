// Before a write, the server says what looks like a slip. Each doubt becomes a box that the person must tick.
import type { Doubt } from "@bayline/core";
import { type Api, Problem, type Query } from "../data/api.ts";
import type { Field, Values } from "./fields.ts";
import { type Task, Unconfirmed } from "./task.ts";

/** No field of the API begins so. */
const BOX = "? ";

/** It is named by what is agreed to, so a tick for one misspelling does not pass the next. */
function boxFor({ consent, message }: Doubt): Field {
  return { name: BOX + consent, label: consent, type: "checkbox", hint: message };
}

/** The intent of a form whose only possible slip is in its `sites`. */
export function sitesIntent({ sites }: Values): Query {
  return { site: sites as string[] | undefined };
}

/** Throws unless every doubt has its tick. Returns the values without those ticks. */
export async function settleDoubts(api: Api, task: Task, values: Values): Promise<Values> {
  if (task.intent === undefined) return values;
  const { doubts } = await api.get<{ doubts: Doubt[] }>("doubts", task.intent(values));
  const boxes = doubts.map(boxFor);
  const open = boxes.find(({ name }) => !values[name]);
  if (open) throw new Unconfirmed(new Problem(open.hint as string), boxes, open);
  return Object.fromEntries(Object.entries(values).filter(([name]) => !name.startsWith(BOX)));
}
