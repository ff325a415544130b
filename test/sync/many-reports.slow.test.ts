// One defect that a feed reports hundreds of times, so that a plan for its order takes several scripts.
import { LIMITS } from "bayline";
import { expect, test, vi } from "vitest";
import { storeOf } from "../../packages/store/src/index.ts";
import { checkAgreement } from "../support/agreement.ts";
import { openQueue, order } from "../support/index.ts";

const COUNT = 450;
const rowsWith = (fieldsOf) =>
  Array.from({ length: COUNT }, (_, n) =>
    order(`R${n}`, "major", { vehicle: "T1", defectKey: "leak", skills: ["air"], ...fieldsOf(n) }),
  );

async function open() {
  const opened = await openQueue();
  await opened.producer.sync(rowsWith(() => ({})));
  return opened;
}

test("the order and every report follow their rows, as a dry run foresees", async () => {
  const { queue, producer } = await open();
  const own = (n) => ({ skills: [`s${n}`] });
  for (const [fieldsOf, expected] of [
    [() => ({ skills: ["paint"] }), { skills: ["paint"] }],
    [() => ({ vehicle: "T2", severityBand: "minor" }), { vehicle: "T2", severityBand: "minor", skills: ["air"] }],
    [own, { skills: expect.objectContaining({ length: LIMITS.skillsPerOrder }) }],
    [(n) => ({ ...own(n), status: n > 0 ? "cancelled" : "open" }), { state: "waiting", skills: ["s0"] }],
    [() => ({ status: "completed" }), { state: "completed" }],
  ] as const) {
    const rows = rowsWith(fieldsOf);
    const foreseen = await producer.sync(rows, { dryRun: true });
    expect(await producer.sync(rows)).toEqual({ ...foreseen, dryRun: false, review: [], badRows: [] });
    expect(await queue.get("R0")).toMatchObject(expected);
    expect((await queue.reports("R0")).map(({ skills }) => skills)).toEqual(rows.map(({ skills }) => skills));
    expect((await producer.sync(rows)).changes).toEqual([]);
  }
  expect(await checkAgreement(queue)).toEqual([]);
});

test("no script takes them all, and a sync that is cut short has raised the order, and is finished by the next", async () => {
  const { queue, producer } = await open();
  const rows = rowsWith((n) => ({ summary: "Worse", outOfService: n === COUNT - 1 }));
  const store = storeOf(queue);
  const write = store.write.bind(store);
  const spy = vi.spyOn(store, "write").mockImplementationOnce(write).mockRejectedValueOnce(new Error("killed"));
  await expect(producer.sync(rows)).rejects.toThrow("killed");
  spy.mockRestore();
  const revised = async () => (await queue.reports("R0")).filter(({ summary }) => summary === "Worse").length;
  expect(await queue.get("R0")).toMatchObject({ outOfService: true, summary: "Worse" });
  expect(await revised()).toBeLessThan(COUNT / 2);
  await producer.sync(rows);
  expect(await revised()).toBe(COUNT);
  expect(await checkAgreement(queue)).toEqual([]);
});
