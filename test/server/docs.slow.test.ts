import { exec } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ROUTES } from "../../packages/server/src/routes/index.ts";
import { cli } from "../support/cli.ts";
import { order, waitFor } from "../support/index.ts";
import { aimedAt, blocksIn, commandsIn, page } from "../support/manual.ts";
import { ADMIN_TOKEN, openServer } from "../support/server.ts";
import { samplesIn, startReceiver } from "./kit.ts";

const [http, monitoring] = [page("docs/http.md"), page("docs/monitoring.md")];
const blocksOf = (text, language) => blocksIn(text, language).map((block) => block.trim());

test("the HTTP page's first order gets the answer shown", async () => {
  const { url } = await openServer();
  const { line, shown } = commandsIn(http).at(-1);
  const env = { ...process.env, BAYLINE_TOKEN: ADMIN_TOKEN, no_proxy: "*" };
  expect((await promisify(exec)(aimedAt(url, line), { env })).stdout).toBe(shown);
});

test("the requests in the HTTP page get the answers shown", async () => {
  const { api } = await openServer();
  let claimToken = "CLAIM_TOKEN";
  expect(blocksOf(http, "http").length).toBeGreaterThan(3);
  for (const block of blocksOf(http, "http")) {
    const [[request, ...lines], [status, ...shown]] = block.split("\n\n").map((part) => part.split("\n"));
    const body = Buffer.from(lines.pop().replace("CLAIM_TOKEN", claimToken));
    const answer = await api(request, body, { headers: Object.fromEntries(lines.map((line) => line.split(": "))) });
    claimToken = answer.body.token ?? claimToken;
    expect(answer.body).toMatchObject(JSON.parse(shown.join("").replace("CLAIM_TOKEN", claimToken)));
    expect(answer.status).toBe(Number(status));
  }
});

test("the page's table has every route, with its role", () => {
  const listed = Array.from(http.matchAll(/^\|(`[A-Z]+ \/.*?)\|(\w+)\|/gm)).flatMap(([, cell, role]) => {
    const [first, ...others] = cell.match(/(?<=`)[A-Z/][^`]*/g);
    const isRoute = (at) => ROUTES.some((route) => route.at === at);
    // A later entry goes under the row's first, or else in place of its last part.
    const siblings = others.map((end) => (isRoute(first + end) ? first + end : first.replace(/\/[^/]*$/, end)));
    return [first, ...siblings].map((at) => `${at} ${role}`);
  });
  expect(listed.sort()).toEqual(ROUTES.map(({ at, role }) => `${at} ${role}`).sort());
});

test.each([
  ["HTTP", http],
  ["monitoring", monitoring],
])("the commands in the %s page run", async (_, text) => {
  const bayline = cli();
  const { url } = await startReceiver();
  for (const line of blocksOf(text, "sh").join("\n").split("\n")) {
    const { code, stderr } = await bayline.run(aimedAt(url, line).replace(/^bayline /, ""));
    expect(code, `${line}\n${stderr}`).toBe(0);
  }
});

test("the page's signature check accepts a real delivery, and refuses an altered one", async () => {
  const { isGenuine } = await import(`data:text/javascript,${encodeURIComponent(blocksOf(http, "js")[0])}`);
  const { api, producer } = await openServer();
  const receiver = await startReceiver();
  const { secret } = (await api("POST /v1/webhooks", { name: "pager", url: receiver.url })).body;
  await producer.enqueue(order("a", "minor"));
  const { headers, body } = await waitFor(() => receiver.received[0], "a delivery");
  expect(isGenuine(headers, body, secret)).toBe(true);
  expect(isGenuine(headers, body.replace("minor", "major"), secret)).toBe(false);
  expect(
    isGenuine({ ...headers, "webhook-timestamp": String(Number(headers["webhook-timestamp"]) + 1) }, body, secret),
  ).toBe(false);
});

/** What in a query matches nothing in a scrape: a metric, a label or a label's value. */
function faultsIn(query: string, series: string[]): string[] {
  const faults: string[] = [];
  for (const [, name, matchers = ""] of query.matchAll(/\b(bayline_\w+)(?:\{(.*?)\})?/g)) {
    const own = series.filter((key) => key.startsWith(`${name}{`)).join();
    const wanted = [
      ...Array.from(matchers.matchAll(/(\w+)[=!~]+"(.*?)"/g)).flatMap(([, label, values]) =>
        values.split("|").map((value) => (value.startsWith("$") ? `${label}=` : `${label}="${value}"`)),
      ),
      ...Array.from(query.matchAll(/by \((.*?)\)|, (\w+)\)$/g)).flatMap(([, labels, last]) =>
        (labels ?? last).split(", ").map((label) => `${label}=`),
      ),
    ];
    faults.push(...[name, ...wanted].filter((part) => part !== "queue=" && !own.includes(part)));
  }
  return faults;
}

test("the alert rules, the dashboard and the page name only metrics and labels that a scrape has", async () => {
  const { api, producer } = await openServer();
  await producer.enqueue(order("a", "minor", { sites: ["reno"] }));
  await api("POST /v1/webhooks", { name: "pager", url: (await startReceiver()).url });
  const { text } = await api("GET /metrics");
  const series = Object.keys(samplesIn(text));
  const rules = page("deploy/alerts.yml").match(/(?<=expr: ).*/g);
  const { panels, templating } = JSON.parse(page("deploy/grafana-dashboard.json"));
  const queries = [
    ...rules,
    ...panels.flatMap(({ targets }) => targets.map(({ expr }) => expr)),
    ...templating.list.slice(1).map(({ query }) => query),
  ];
  expect(queries.filter((query) => !query.includes("bayline_"))).toEqual([expect.stringContaining("up{")]);
  expect(queries.flatMap((query) => faultsIn(query, series))).toEqual([]);
  expect(faultsIn('max by (shop) (bayline_orders{band="grave"}) + bayline_order', series)).toEqual([
    'band="grave"',
    "shop=",
    "bayline_order",
    "shop=",
  ]);
  expect(text.match(/^\w.*/gm).filter((line) => !line.includes('queue="'))).toEqual([]);

  const documented = Array.from(
    monitoring.matchAll(/^\|`(bayline_\w+)`\|(\w+)/gm),
    ([, name, type]) => `${name} ${type}`,
  );
  expect(documented.sort()).toEqual(text.match(/(?<=^# TYPE ).*/gm).sort());
});
