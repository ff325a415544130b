import { DAY, firstPolicyOf, formatDuration, HOUR, type Policy, type QueueEvent } from "@bayline/core";
import type { QueueInfo } from "@bayline/store";
import type { VNode } from "preact";
import { useReading, useShop } from "../context.ts";
import type { Attempt } from "../data/attempt.ts";
import { Facts } from "../panels/facts.tsx";
import { Pending } from "../panels/pending.tsx";
import { TaskButton } from "../parts/button.tsx";
import { changesIn, type Field, type Values } from "../tasks/fields.ts";
import { ANY_REASON, NO_CHANGE, type Task } from "../tasks/task.ts";
import { dateAndTime, labelOf, POLICY_LABELS, valueInWords, whoIs } from "../words.ts";

const SETTINGS = Object.keys(POLICY_LABELS) as (keyof Policy)[];

function settingInWords(value: unknown): string {
  return typeof value === "number" ? formatDuration(value) : valueInWords("", value, 0);
}

function changesBetween(before: Policy, after: Policy): string[] {
  return SETTINGS.filter((name) => before[name] !== after[name]).map(
    (name) => `${labelOf(name)}: ${settingInWords(before[name])} → ${settingInWords(after[name])}`,
  );
}

function fieldFor(name: keyof Policy, policy: Policy): Field {
  const [label, initial] = [labelOf(name), policy[name]];
  if (typeof initial === "boolean") return { name, label, initial, type: "checkbox" };
  const [unit, units] = name === "criticalSlaMs" ? [HOUR, "hours"] : [DAY, "days"];
  return { name, label: `${label} (${units})`, initial, type: "number", unit };
}

function policyTask(policy: Policy): Task {
  const fields = SETTINGS.map((name) => fieldFor(name, policy));
  async function send(attempt: Attempt, values: Values): Promise<string> {
    const changes = changesIn(values, fields);
    if (changesBetween(policy, { ...policy, ...changes }).length === 0) return NO_CHANGE;
    const after = await attempt.call<Policy>("PATCH", "policy", { body: { ...changes, reason: values.reason } });
    return `Saved. ${changesBetween(policy, after).join(". ")}.`;
  }
  const about = "It holds for every site, from the very next job. Open orders keep the deadlines that they have.";
  const title = "Change the policy";
  return { verb: title, title, confirm: "Save", about, fields: [...fields, ANY_REASON], send };
}

function History({ past: [events, info], now }: { past: [QueueEvent[], QueueInfo]; now: number }): VNode {
  const first = firstPolicyOf(info);
  const policies = events.map((event) => ({ ...first, ...JSON.parse(event.policy as string) }));
  if (events.length === 0) return <p>It has never been changed.</p>;
  return (
    <ol class="timeline">
      {events.map((event, place) => (
        <li key={event.id}>
          {changesBetween(policies[place - 1] ?? first, policies[place] as Policy).map((change) => (
            <p key={change}>
              <b>{change}</b>
            </p>
          ))}
          {event.reason && <p>{event.reason}</p>}
          <p class="quiet">
            {dateAndTime(event.at, now)} · <span>{whoIs(event.by)}</span>
          </p>
        </li>
      ))}
    </ol>
  );
}

export function PolicyPage(): VNode {
  const { snapshot, rights } = useShop();
  const { policy, now } = snapshot;
  const history = useReading((api) =>
    Promise.all([api.get<QueueEvent[]>("policy/history"), api.get<QueueInfo>("info")]),
  );
  return (
    <>
      <p>Criticals always go first. Other orders move up as they wait, so that none waits for ever.</p>
      <Facts facts={Object.fromEntries(SETTINGS.map((name) => [labelOf(name), settingInWords(policy[name])]))} wide />
      {rights.admin ? (
        <div class="actions">
          <TaskButton task={policyTask(policy)} />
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
