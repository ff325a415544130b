import {
  counted,
  DAY,
  firstPolicyOf,
  HOUR,
  type Policy,
  policyChangesInWords,
  policyTimelineOf,
  type QueueEvent,
  type Times,
} from "@bayline/core";
import type { QueueInfo } from "@bayline/store";
import type { VNode } from "preact";
import { useReading, useShop } from "../context.ts";
import { Problem } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import { Facts } from "../panels/facts.tsx";
import { Pending } from "../panels/pending.tsx";
import { Timeline } from "../panels/timeline.tsx";
import { TaskButton } from "../parts/button.tsx";
import { changesIn, type Field, type Values } from "../tasks/fields.ts";
import { ANY_REASON, NO_CHANGE, type Task, Unconfirmed } from "../tasks/task.ts";
import { labelOf, POLICY_LABELS, timesAt, valueInWords } from "../words.ts";

const SETTINGS = Object.keys(POLICY_LABELS) as (keyof Policy)[];

function fieldFor(name: keyof Policy, policy: Policy): Field {
  const [label, initial] = [labelOf(name), policy[name]];
  if (typeof initial === "boolean") return { name, label, initial, type: "checkbox" };
  const [unit, units] = name === "criticalSlaMs" ? [HOUR, "hours"] : [DAY, "days"];
  return { name, label: `${label} (${units})`, initial, type: "number", unit };
}

/** Gives the form a box to tick, if the refusal is of a retention that would delete orders. */
function askToConfirm(error: unknown, name: string): never {
  if (!(error instanceof Problem) || error.about.refusal?.name !== "retentionWouldDelete") throw error;
  const label = `Delete ${counted(Number(error.about.refusal.facts.count), "closed order")}`;
  throw new Unconfirmed(error, [{ name, label, type: "checkbox" }]);
}

function policyTask(policy: Policy, times: Times): Task {
  const fields = SETTINGS.map((name) => fieldFor(name, policy));
  async function send(attempt: Attempt, values: Values): Promise<string> {
    const changes = changesIn(values, fields);
    if (policyChangesInWords(policy, { ...policy, ...changes }, times).length === 0) return NO_CHANGE;
    // A tick holds only for the retention that it was asked about.
    const box = `mayDelete-${changes.retentionMs}`;
    const body = { ...changes, reason: values.reason, mayDelete: values[box] === true };
    const after = await attempt.call<Policy>("PATCH", "policy", { body }).catch((error) => askToConfirm(error, box));
    return `Saved. ${policyChangesInWords(policy, after, times).join(". ")}.`;
  }
  const about = "It holds for every site, from the very next job. Open orders keep the deadlines that they have.";
  const title = "Change the policy";
  return { verb: title, title, confirm: "Save", about, fields: [...fields, ANY_REASON], send };
}

function History({ past: [events, info], now }: { past: [QueueEvent[], QueueInfo]; now: number }): VNode {
  if (events.length === 0) return <p>It has never been changed.</p>;
  return <Timeline entries={policyTimelineOf(events, firstPolicyOf(info), timesAt(now))} now={now} />;
}

export function PolicyPage(): VNode {
  const { snapshot, rights } = useShop();
  const { policy, now } = snapshot;
  const times = timesAt(now);
  const history = useReading((api) =>
    Promise.all([api.get<QueueEvent[]>("policy/history"), api.get<QueueInfo>("info")]),
  );
  return (
    <>
      <p>Criticals always go first. Other orders move up as they wait, so that none waits for ever.</p>
      <Facts
        facts={Object.fromEntries(SETTINGS.map((name) => [labelOf(name), valueInWords(name, policy[name], times)]))}
        wide
      />
      {rights.admin ? (
        <div class="actions">
          <TaskButton task={policyTask(policy, times)} />
        </div>
      ) : (
        <p class="quiet">Only an admin can change it.</p>
      )}
      <h3>Changes</h3>
      <Pending reading={history} />
      {history.value && <History past={history.value} now={now} />}
    </>
  );
}
