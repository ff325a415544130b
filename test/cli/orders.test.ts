import { spawnSync } from "node:child_process";
import { userInfo } from "node:os";
import { expect, test } from "vitest";
import { CLI_ENTRY, cli } from "../support/cli.ts";
import { bundle, DAY, HOUR, idsOf, openQueue, order, START, sharedRedisUrl } from "../support/index.ts";

const iso = (ms) => new Date(ms).toISOString();

async function open() {
  const opened = await openQueue();
  return { ...opened, bayline: cli({ queue: opened.queue.name }) };
}

test("add stores every field, counts times from the queue's clock, and says where it wrote", async () => {
  const { queue, bayline } = await open();
  const { json, stderr } = await bayline.run([
    ..."add --order-id A --vehicle 00601 --severity-score 40 --severity-band CRITICAL --json".split(" "),
    ..."--reported-at 2d --not-before 4h --sla-deadline 2026-01-05 --estimated-minutes 1.5h --defect-key k".split(" "),
    ...["--site", "Reno, NV", "--sites", "elko,ely", "--skill", "air,brakes", "--order-data", '{"a":[]}'],
  ]);
  expect(json).toEqual({ orderId: "A", outcome: "created", state: "deferred" });
  expect(stderr).toContain(`Queue ${queue.name} on Redis at ${queue.address}`);
  expect(await queue.get("A")).toMatchObject({
    ...{ vehicle: "00601", severityScore: 40, severityBand: "critical", estimatedMinutes: 90, defectKey: "k" },
    ...{ reportedAt: iso(START - 2 * DAY), notBefore: iso(START + 4 * HOUR), slaDeadline: iso(START + 5 * DAY - 1) },
    ...{ sites: ["Reno, NV", "elko", "ely"], skills: ["air", "brakes"], data: { a: [] } },
  });
  expect((await queue.history("A"))[0].by).toBe(userInfo().username);
});

test("an order goes through next, release, cancel, reopen, note and update, and show has it all", async () => {
  const { producer, bayline } = await open();
  await producer.enqueue(order("A", "major", { sites: ["reno"], summary: "leak" }));
  expect(await bayline.json("next --mechanic m-1 --site elko")).toBeNull();
  expect(await bayline.json("next --mechanic m-1 --site reno")).toMatchObject({ orderId: "A", mechanic: "m-1" });
  expect(await bayline.json("release A --force --reason sick")).toMatchObject({ state: "waiting" });
  expect(await bayline.json("cancel A --reason sold")).toMatchObject({ state: "cancelled" });
  expect(await bayline.json("reopen A")).toMatchObject({ state: "waiting" });
  await bayline.json("note A not sold after all --by office");
  expect(await bayline.json("update A --clear sites")).toMatchObject({ sites: [], summary: "leak" });
  const shown = await bayline.json("show A");
  expect(shown).toMatchObject({ state: "waiting", lane: "major", ahead: 0, nextRise: { at: iso(START + DAY) } });
  expect(shown.history).toContainEqual(expect.objectContaining({ note: "not sold after all", by: "office" }));
  expect(shown.history).toContainEqual(expect.objectContaining({ type: "released", override: true, reason: "sick" }));
});

test("list names parked orders and criticals that are held or stuck, and users' text can't drive the terminal", async () => {
  const { producer, dispatcher, advance, bayline } = await open();
  const summary = "a\u001b[2Jb\nforged\u202e\u009b";
  await producer.enqueueMany([order("stuck", "critical"), order("parked", "minor")]);
  for (let failures = 0; failures < 5; failures++) {
    await advance(DAY);
    for (const claim of [await dispatcher.claim(), await dispatcher.claim()]) await dispatcher.fail(claim, "no");
  }
  await producer.enqueueMany([order("held", "critical"), order("odd\r", "minor", { summary })]);
  await producer.defer("held", { reason: summary });
  const { stdout, stderr } = await bayline.run("list");
  expect(stdout.trimEnd().split("\n")).toHaveLength(2);
  expect(stderr).toMatch(/on hold.*held \(a\\u001b\[2Jb forged/);
  expect(stderr).toMatch(/1 critical stuck.*: stuck/);
  expect(stderr).toMatch(/1 order parked.*: parked/);
  const raw = await bayline.run("list --json");
  expect(raw.json[0].summary).toBe(summary);
  expect(stdout + stderr + raw.stdout).not.toMatch(/[^\n -~]/);
});

test("list --json prints a long queue whole, and a reader that leaves early causes no error", async () => {
  const { queue, producer, bayline } = await open();
  const orders = Array.from({ length: 1201 }, (_, index) => order(`o-${index}`, "minor", { summary: "x".repeat(200) }));
  await producer.enqueueMany(orders);
  expect(idsOf(await bayline.json("list"))).toEqual(idsOf(orders));
  const script = '{ "$0" "$1" list --limit 0 --queue "$2"; echo "status $?" >&2; } | head -1';
  const { stdout, stderr } = spawnSync("sh", ["-c", script, process.execPath, await bundle(CLI_ENTRY), queue.name], {
    env: { ...process.env, BAYLINE_REDIS_URL: sharedRedisUrl() },
    encoding: "utf8",
  });
  expect([stdout.slice(0, 5), stderr]).toEqual(["ORDER", "status 0\n"]);
});

test("import lists bad rows by line and ends with 1, while the good rows go in", async () => {
  const { queue, bayline } = await open();
  const input = "order id,vehicle,band\nA,007,minor\nB,8,soon\nC,9,critical\n";
  const dry = await bayline.run("import - --dry-run --json", { input });
  expect([dry.code, dry.json.accepted, await queue.list()]).toEqual([1, 2, []]);
  const { code, stdout, stderr } = await bayline.run("import -", { input });
  expect([code, idsOf(await queue.list())]).toEqual([1, ["C", "A"]]);
  expect(stderr).toMatch(/^line 3: .*soon/m);
  expect(stdout).toContain("2 added, 1 rejected");
});

test("a file that needs a mapping gets a draft of one", async () => {
  const { json, stderr } = await cli().run("import - --json", { input: "order id,vehicle,how bad\nA,7,very\n" });
  expect(json.error).toMatchObject({ field: "mapping", draft: { columns: { orderId: "order id" } } });
  expect(JSON.parse(stderr.slice(stderr.indexOf("\n{")))).toEqual(json.error.draft);
});

test("one bad row refuses a whole retune file", async () => {
  const { queue, producer, bayline } = await open();
  await producer.enqueue(order("A", "minor"));
  const { code, stderr } = await bayline.run("retune - --reason x", {
    input: "orderId,severityBand\nA,major\nB,bad\n",
  });
  expect([code, (await queue.get("A")).severityBand]).toEqual([1, "minor"]);
  expect(stderr).toMatch(/^line 3: /);
  expect(await bayline.json("retune A --band critical --reason x")).toEqual({ retuned: ["A"], skipped: [] });
});

test("a retune says how it read its file, as an import does", async () => {
  const input = Buffer.from("orderId,band,note\nA,major,Montréal\nTotal,,\n", "latin1");
  const { code, stderr } = await cli().run("retune - --reason x --dry-run", { input });
  expect(code).toBe(0);
  expect(stderr).toMatch(/^note: rows of totals passed over: 1/);
});
