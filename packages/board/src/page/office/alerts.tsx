import type { VNode } from "preact";
import { type Shop, useReading, useShop } from "../context.ts";
import { Problem, pathTo } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import { Pending } from "../panels/pending.tsx";
import { TaskButton } from "../parts/button.tsx";
import { sitesIntent } from "../tasks/doubts.ts";
import type { Field, Values } from "../tasks/fields.ts";
import type { Task } from "../tasks/task.ts";

const FORMS = {
  slack: { name: "Slack", address: "an incoming webhook" },
  teams: { name: "Teams", address: "a workflow that posts when a webhook request is received" },
  text: { name: "Plain text", address: "a topic of ntfy, for a phone" },
};

interface Webhook {
  name: string;
  url: string;
  alerts: keyof typeof FORMS | null;
  sites: string[] | null;
  stopped: boolean;
  retrying: number;
  failed: number;
}

function addTask({ snapshot, site }: Shop): Task {
  const choices = Object.entries(FORMS).map(([value, { name, address }]) => ({ value, label: `${name}: ${address}` }));
  const fields: Field[] = [
    { name: "name", label: "Name", hint: "Such as on-call." },
    { name: "alerts", label: "Send as", type: "radio", choices, initial: "slack" },
    { name: "url", label: "Address", hint: "The receiver gives you this. It begins with https://." },
    {
      name: "sites",
      label: "Site",
      type: "names",
      optional: true,
      initial: site ? [site] : undefined,
      suggestions: snapshot.background.sites,
      hint: "Blank: every site, and what concerns the whole fleet, such as a silent source.",
    },
  ];
  async function send(attempt: Attempt, values: Values): Promise<string> {
    const { name } = await attempt.post<Webhook>("webhooks", values);
    return `Alerts now go to ${name}. Send a test to be sure.`;
  }
  return { verb: "Add alerts", title: "Add alerts", confirm: "Add", fields, intent: sitesIntent, send };
}

function testTask({ name }: Webhook): Task {
  async function send(attempt: Attempt): Promise<string> {
    const { error } = await attempt.post<{ error: string | null }>(pathTo("webhooks", name, "test"));
    if (error !== null) throw new Problem(`The receiver did not take the test: ${error}.`);
    return "The receiver took the test. Check that it shows.";
  }
  return { verb: "Send a test", title: `Send a test to ${name}`, send };
}

function retryTask({ name }: Webhook): Task {
  async function send(attempt: Attempt): Promise<string> {
    await attempt.post(pathTo("webhooks", name, "retry"));
    return `What failed is being sent to ${name} again.`;
  }
  return { verb: "Try again", title: `Try again: ${name}`, send };
}

function removeTask({ name }: Webhook): Task {
  async function send(attempt: Attempt): Promise<string> {
    await attempt.call("DELETE", pathTo("webhooks", name));
    return `${name} is removed.`;
  }
  return { verb: "Remove", title: `Remove ${name}`, about: "Nothing more is sent to it.", fields: [], send };
}

function Row({ webhook }: { webhook: Webhook }): VNode {
  const { name, url, alerts, sites, stopped, retrying, failed } = webhook;
  const isFailing = stopped || retrying + failed > 0;
  return (
    <li>
      <p>
        <b>{name}</b>{" "}
        {isFailing && (
          <span class="tag" data-tone="warning">
            {stopped ? "Stopped" : "Failing"}
          </span>
        )}
        <br />
        {/* Only the host is shown, since anyone with the whole address can post to the channel. */}
        <span class="quiet">
          {alerts ? FORMS[alerts].name : "Events for a program"}, to {new URL(url).host}, for{" "}
          {sites?.join(" and ") ?? "every site"}
        </span>
      </p>
      <div class="actions">
        {alerts && <TaskButton task={testTask(webhook)} />}
        {isFailing && <TaskButton task={retryTask(webhook)} />}
        <TaskButton task={removeTask(webhook)} />
      </div>
    </li>
  );
}

export function AlertsPage(): VNode {
  const shop = useShop();
  const reading = useReading((api): Promise<{ webhooks: Webhook[] }> => api.get("webhooks"));
  return (
    <>
      <p class="quiet">
        What needs a person goes to a chat channel or a phone within a minute. A critical that nobody attends to is
        repeated until it is started, held or closed.
      </p>
      <div class="actions">
        <TaskButton task={addTask(shop)} primary />
      </div>
      <Pending reading={reading} />
      {reading.value?.webhooks.length === 0 && <p>No alerts are set up, so nobody is told.</p>}
      <ul class="rows">
        {reading.value?.webhooks.map((webhook) => (
          <Row key={webhook.name} webhook={webhook} />
        ))}
      </ul>
    </>
  );
}
