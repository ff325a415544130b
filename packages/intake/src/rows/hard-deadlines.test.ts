import { expect, test } from "vitest";
import { streamOf } from "../../test/files.ts";
import { surveyFile } from "./survey-file.ts";

async function read(content, mapping = {}) {
  const file = await surveyFile(streamOf(content), { timezone: "UTC", ...mapping }, "import");
  const rows = [...file.sheet.table.rows()].map((row) => file.reader.read(row, "open"));
  return { ...file, rows, hard: rows.map(({ order }) => order.hardDeadline ?? false) };
}

test.each(["hardDeadline", "Hard Deadline", "Must be done by then?"])(
  "a yes under %s makes a row's deadline hard",
  async (column) => {
    const rows = ["Yes", "x", "TRUE", "no", "", "N/A"].map((cell, id) => `${id},T1,minor,2026-03-01,${cell}`);
    const { hard } = await read([`WO,Unit,Band,Due,${column}`, ...rows].join("\n"));
    expect(hard).toEqual([true, true, true, false, false, false]);
  },
);

test("a yes with no date, or a word that is neither yes nor no, is listed as unreadable", async () => {
  const { rows, hard } = await read("WO,Unit,Band,Due,hardDeadline\n1,T1,minor,,yes\n2,T2,minor,2026-03-01,DOT");
  expect(hard).toEqual([false, false]);
  expect(rows.map(({ unreadable }) => unreadable[0].message)).toEqual([
    expect.stringContaining("needs a date"),
    expect.stringContaining(`neither yes nor no: correct it, or give the column and its hard values in the mapping's`),
  ]);
});

test("a mapping that turns yes and no round for a Drivable column does not turn hard deadlines round", async () => {
  const mapping = { columns: { outOfService: "Drivable" }, yesNo: { no: true, yes: false } };
  const { hard } = await read("WO,Unit,Band,Drivable,Due,hardDeadline\n1,T1,minor,yes,2026-03-01,yes", mapping);
  expect(hard).toEqual([true]);
});

test("the mapping names the job types whose deadlines are hard, and the type is still kept", async () => {
  const content =
    "WO,Unit,Band,Type,Due\n1,T1,minor, annual ,2026-03-01\n2,T2,minor,Wash,2026-03-01\n3,T3,minor,Annual,";
  const { rows, hard, summary, absent } = await read(content, { hardDeadlines: { Type: ["Annual", "Emissions"] } });
  expect(hard).toEqual([true, false, false]);
  expect(rows[0].order.data).toEqual({ Type: "annual" });
  expect(summary.columns).toContainEqual({ column: "Type", readAs: ["hardDeadline", "data"] });
  expect(summary.notices).toContainEqual(expect.stringMatching(/hardDeadlines .* no deadline: 1/));
  expect(absent.fields).not.toContain("hardDeadline");
  await expect(read(content, { hardDeadlines: { Kind: "Annual" } })).rejects.toThrow(
    'hardDeadlines names the column "Kind"',
  );
});
