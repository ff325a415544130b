import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { read, workbook } from "../../test/files.ts";

const ordersUnder = (id, orderId) => [
  [id, "Unit", "Band"],
  [orderId, "T1", "minor"],
];
const refusalOf = (bytes, mapping) =>
  read(bytes, mapping).then(
    () => expect.unreachable(),
    (error) => error,
  );
const changed = (part, from, to) => strToU8(strFromU8(part).replace(from, to));

test("a hidden sheet is read only when it is named, however well it fits", async () => {
  const parts = unzipSync(await workbook({ Now: ordersUnder("Ref", "new"), Old: ordersUnder("WO", "old") }));
  const book = changed(parts["xl/workbook.xml"], 'name="Old"', 'name="Old" state="hidden"');
  const bytes = zipSync({ ...parts, "xl/workbook.xml": book });
  expect((await refusalOf(bytes)).questions).toMatchObject([{ field: "orderId", choices: ["Ref"] }]);
  const { orders, summary } = await read(bytes, { columns: { orderId: "Ref" } });
  expect([orders[0].orderId, summary.notices[0]]).toEqual(["new", 'sheets that are not read: "Old"']);
  expect((await read(bytes, { sheet: "Old" })).orders[0].orderId).toBe("old");
});

test.each([
  ["one", "WO", "Ref"],
  ["both", "Ref", "Ref"],
  ["each", "Ref", "Slip"],
])("two sheets of orders are asked about when %s has an unknown name for the id", async (_name, first, second) => {
  const bytes = await workbook({ North: ordersUnder(first, "1"), South: ordersUnder(second, "2") });
  expect((await refusalOf(bytes)).questions).toMatchObject([{ setting: "sheet", choices: ["North", "South"] }]);
});

test("a sheet of vehicles raises no question", async () => {
  const bytes = await workbook({
    Fleet: [
      ["Unit", "Make", "Site"],
      ["T1", "Mack", "Reno"],
    ],
    Jobs: ordersUnder("WO", "1"),
  });
  expect((await read(bytes)).summary.sheet).toBe("Jobs");
});

test("a workbook is found wherever its zip says that it is", async () => {
  const parts = unzipSync(await workbook({ Jobs: ordersUnder("WO", "1") }));
  parts["_rels/.rels"] = changed(parts["_rels/.rels"], "xl/", "");
  const moved = Object.entries(parts).map(([name, part]) => [name.replace("xl/", ""), part]);
  expect((await read(zipSync(Object.fromEntries(moved)))).orders).toMatchObject([{ orderId: "1", vehicle: "T1" }]);
});
