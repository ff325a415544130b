import { expect, test } from "vitest";
import { read, streamOf, workbook } from "../../test/files.ts";
import { readRetunes, readSync } from "../index.ts";

const fileWith = (id, unit = "T1", site = "Reno") => `WO\tUnit\tBand\tShop\n${id}\t${unit}\tminor\t${site}`;
const namesIn = async (file, mapping?) =>
  (await read(file, mapping)).rows.map(({ order, error }) =>
    order ? [order.orderId, order.vehicle, ...order.sites] : error.message,
  );

test.each(["1041", "1,041", "1041.0", "1041.00", "1041,0", "1,041.00", "1'041"])(
  "an order, truck or site saved as %s is 1041",
  async (saved) => {
    expect(await namesIn(fileWith(saved, saved, saved))).toEqual([["1041", "1041", "1041"]]);
  },
);

test("that holds for a workbook's text, a closed row and a retune", async () => {
  const cells = [
    ["WO", "Unit", "Band", "Shop"],
    ["104,100", "1,041", "minor", "Reno"],
  ];
  const book = await workbook({ Orders: cells.map((row) => row.map((value) => ({ value }))) });
  expect(await namesIn(book)).toEqual([["104100", "1041", "Reno"]]);
  const { chunks } = await readSync(streamOf("WO,Unit,Band,Status\n1041.0,T1,minor,Closed"), {}, "sync");
  expect((await chunks[Symbol.asyncIterator]().next()).value[0].row.orderId).toBe("1041");
  expect((await readRetunes(streamOf('WO,Band\n"1,041",major'))).changes[0].orderId).toBe("1041");
});

test.each(["1041.1", "1,04", "0,041", "RO-1,041", "1041.000", "00601"])("the id %s stays as it is", async (id) => {
  expect(await namesIn(fileWith(id))).toEqual([[id, "T1", "Reno"]]);
});

test("an id that is marked as text, or is JSON's, stays as it is", async () => {
  expect(await namesIn(fileWith('="1,041"', '="1.041"'))).toEqual([["1,041", "1.041", "Reno"]]);
  const json = '{"id":"1041.0","unit":"1.041","band":"minor","site":"12.0"}';
  expect(await namesIn(json)).toEqual([["1041.0", "1.041", "12.0"]]);
});

test.each([
  ["1.041", "1041"],
  ["1 041", "1041"],
  ["101,102", "101102"],
])(
  "the unit %s stops its own row in a feed, is asked about in an upload, and follows the answer",
  async (unit, bare) => {
    const file = `${fileWith("A", unit)}\nB\tT2\tcritical\tReno`;
    expect(await namesIn(file)).toEqual([
      expect.stringMatching(`"${unit}" may be ${bare} .*numberMarks`),
      ["B", "T2", "Reno"],
    ]);
    await expect(read(file, { newValues: "ask" })).rejects.toMatchObject({ questions: [{ setting: "numberMarks" }] });
    expect((await namesIn(file, { newValues: "ask", numberMarks: "drop" }))[0]).toEqual(["A", bare, "Reno"]);
    expect((await namesIn(file, { newValues: "ask", numberMarks: "keep" }))[0]).toEqual(["A", unit, "Reno"]);
  },
);

test("a queue whose ids were stored with their marks can keep them", async () => {
  const file = fileWith("1041.0", "7.0", "1,041");
  expect(await namesIn(file, { numberMarks: "keep" })).toEqual([["1041.0", "7", "1,041"]]);
});

test.each(["1.04E+03", "1,04E+03"])("the id %s has lost digits, whatever the mapping says", async (id) => {
  expect(await namesIn(fileWith(id), { numberMarks: "drop" })).toEqual([expect.stringMatching(/has lost digits/)]);
});

test("sites that go by numbers may still be listed with commas", async () => {
  const file = `${fileWith("A", "T1", "7,102")}\nB\tT1\tminor\t7\nC\tT1\tminor\t102`;
  expect((await namesIn(file))[0]).toEqual(["A", "T1", "7", "102"]);
});
