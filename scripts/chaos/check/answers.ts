import { readMark, type Told } from "../told.ts";
import type { Evidence, Report, StreamEvent } from "./evidence.ts";

function tally(names: (string | undefined)[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** Names what an event did, in the words that `promiseOf` uses for an answer. */
function effectOf({ type, orderId, by, mechanic, reason, note }: StreamEvent): string {
  const mark = readMark(reason ?? note)?.mark;
  const who = type === "claimed" ? ` by ${by}` : type === "assigned" ? ` to ${mechanic}` : "";
  return `${orderId} ${type}${who}${mark ? ` (${mark})` : ""}`;
}

/** The event that an answer speaks of. A duplicate speaks of none of its own. */
function promiseOf(told: Told): string | undefined {
  if (told.kind === "claimed") return `${told.orderId} claimed by ${told.holder}`;
  if (told.kind === "assigned") return `${told.orderId} assigned to ${told.mechanic}`;
  if (told.kind === "wrote") return `${told.orderId} ${told.type} (${told.mark})`;
  if (told.outcome === "duplicate") return undefined;
  return `${told.orderId} ${told.outcome === "created" ? "enqueued" : told.outcome}`;
}

export function isRefusal(told: Told): boolean {
  return told.kind === "wrote" && !told.done;
}

/** Compares what clients were told with the stream. An event that nobody was told of is fine: its client died first. */
export function checkAnswers({ events, told }: Evidence, report: Report): void {
  const effects = tally(events.map(effectOf));
  for (const [effect, count] of effects) {
    if (count > 1 && effect.endsWith(")")) report("doubled", `one write left ${count} events: ${effect}`);
  }
  for (const [promise, count] of tally(told.filter((answer) => !isRefusal(answer)).map(promiseOf))) {
    const found = effects.get(promise) ?? 0;
    if (found < count) report("lost", `${promise}: acknowledged ${count} times, and in the stream ${found}`);
  }
  for (const refusal of told.filter(isRefusal).map(promiseOf)) {
    if (effects.has(refusal as string)) report("refused but done", `${refusal}, though its client was told otherwise`);
  }
  for (const answer of told) {
    if (answer.kind === "enqueued" && answer.outcome === "duplicate" && !effects.has(`${answer.orderId} enqueued`)) {
      report("lost", `${answer.orderId} was called a duplicate, and is not in the stream`);
    }
  }
  for (const [token, count] of tally(told.map((answer) => (answer.kind === "claimed" ? answer.token : undefined)))) {
    if (count > 1) report("two holders", `the token ${token} was issued ${count} times`);
  }
}
