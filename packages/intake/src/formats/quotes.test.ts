import { expect, test } from "vitest";
import { read } from "../../test/files.ts";

const summariesIn = async (file) => (await read(file)).rows.map((row) => row.error?.message ?? row.order.summary);

test.each([",", ";", "\t", "|", ", "])(
  "a cell that only begins with a quoted word is kept as typed, between %j",
  async (mark) => {
    const cells = ['"ABS" lamp is on', "Air leak", '"Door, left"', '"Says ""stop"" now"', '"A" and "B" pillars'];
    const rows = [["WO", "Unit", "Defect", "Band"], ...cells.map((cell, id) => [id, "T1", cell, "minor"])];
    expect(await summariesIn(rows.map((row) => row.join(mark)).join("\r\n"))).toEqual([
      '"ABS" lamp is on',
      "Air leak",
      "Door, left",
      'Says "stop" now',
      '"A" and "B" pillars',
    ]);
  },
);

test("a quote that is left open is not closed by a later cell's", async () => {
  const file = 'WO,Unit,Band,Defect\n1,T1,minor,"Seat torn\n2,T2,critical,"Air leak"\n3,T3,minor,x';
  await expect(read(file)).rejects.toThrow(/quote on line 2 is not closed/);
});

test("a line inside a cell does not name the separator", async () => {
  expect(await summariesIn('WO,Unit,Band,Defect\n1,T1,minor,"a\nsep=;\nb"\n2,T2,minor,c')).toEqual([
    "a\nsep=;\nb",
    "c",
  ]);
});
