import { describe, expect, test } from "vitest";
import { read, streamOf } from "../../test/files.ts";
import { readRoster } from "./read-roster.ts";
import { surveyFile } from "./survey-file.ts";

const refusalOf = (content, mapping) =>
  read(content, mapping).then(
    () => expect.unreachable(),
    (error) => error,
  );

test("a column of the shop's own priorities is asked about, its blank included, and the answers read every row", async () => {
  const file = "WO,Unit,Priority\n1,T1,Critical\n2,T2,Urgent\n3,T3,Routine\n4,T4,\n5,T5,routine";
  const { questions, draft } = await refusalOf(file);
  expect(questions).toMatchObject([{ setting: "bands", column: "Priority", values: ["Urgent", "Routine", ""] }]);
  const { orders } = await read(file, { ...draft, bands: { Urgent: "major", Routine: "minor", "": "minor" } });
  expect(orders.map((order) => order.severityBand)).toEqual(["critical", "major", "minor", "minor", "minor"]);
});

test("a blank band beside a score or a yes needs no answer, and follows them whatever a blank means", async () => {
  const file = "WO,Unit,Band,Score,OOS\n1,T1,,80,\n2,T2,,,yes";
  expect((await read(file, { newValues: "ask" })).errors).toEqual([]);
  const { rows } = await read(file, { bands: { "": "minor" } });
  expect(rows.map(({ report }) => report.severityBand)).toEqual(["critical", "critical"]);
});

describe("a new value in a feed", () => {
  const file = "WO,Unit,Priority,Status\n1,T1,P1,WAPPR\n2,T2,P9,WAPPR\n3,T3,P3,Awaiting tow\n4,T4,P3,";
  const mapping = { bands: { P1: "critical", P3: "minor" }, statuses: { WAPPR: "open" } };

  test("stops only its own row, which names the value and the cure", async () => {
    const { orders, errors } = await read(file, mapping);
    expect(orders.map((order) => order.orderId)).toEqual(["1", "4"]);
    expect(errors).toEqual([
      expect.stringMatching(/^3: .*"P9".*"bands"/),
      expect.stringMatching(/^4: .*"Awaiting tow".*"statuses"/),
    ]);
  });

  test("does so even if it is the only row", async () => {
    expect((await read("WO,Unit,Priority,Status\n2,T2,P9,Towed", mapping)).errors).toHaveLength(1);
  });

  test("does not stop a sync that has never needed a mapping", async () => {
    const content = "WO,Unit,Band,Status\n1,T1,minor,Open\n2,T2,minor,Closed\n3,T3,critical,Awaiting tow";
    const { sheet, reader, statuses } = await surveyFile(streamOf(content), {}, "sync");
    const rows = [...sheet.table.rows()].map((row) => reader.read(row, statuses.read(row)));
    expect(rows.map(({ unreadable }) => unreadable?.[0].text)).toEqual([undefined, undefined, "Awaiting tow"]);
  });

  test("is asked about where somebody is there to answer", async () => {
    const { questions } = await refusalOf(file, { ...mapping, newValues: "ask" });
    expect(questions).toMatchObject([
      { setting: "statuses", values: ["Awaiting tow", ""], suggested: { "": "open" } },
      { setting: "bands", values: ["P9"] },
    ]);
    const flags = await refusalOf("WO,Unit,Band,OOS\n1,T1,minor,Parked", { newValues: "ask" });
    expect(flags.questions).toMatchObject([{ setting: "yesNo", values: ["Parked"], choices: [true, false] }]);
  });
});

describe("a date of finishing", () => {
  const fileWith = (name) =>
    `WO,Unit,Band,Opened,${name}\n1,T1,major,2026-03-01,2026-03-02 10:00\n2,T2,major,2026-03-03,`;

  test.each(["Actual Finish Date", "Act. finish date", "ActualCompleteDate"])(
    "under %s is offered as the closing",
    async (name) => {
      const { draft, questions } = await refusalOf(fileWith(name));
      expect(questions).toMatchObject([{ field: "closedAt", suggested: name }]);
      expect((await read(fileWith(name), draft)).orders.map((order) => order.orderId)).toEqual(["2"]);
    },
  );

  test("that may be due or done is asked about as both, and offered as neither", async () => {
    const { draft } = await refusalOf(fileWith("Finish Date"));
    expect(draft.columns).toMatchObject({ slaDeadline: "<column>", closedAt: "<column>" });
  });

  test("that is a target is offered as the deadline", async () => {
    expect((await refusalOf(fileWith("Target Finish Date"))).questions).toMatchObject([{ field: "slaDeadline" }]);
  });
});

test("times under out of service are asked about, and the answers leave the outage that has not ended", async () => {
  const file =
    "WO,Unit,Band,Out of service,Back in service\n1,T1,major,2026-03-01 08:00,2026-03-01 12:00\n2,T2,major,2026-03-02 08:00,";
  const { draft, questions } = await refusalOf(file);
  expect(questions[0]).toMatchObject({ field: "outOfService", choices: ["Out of service", null] });
  expect((await refusalOf(file, draft)).questions).toMatchObject([{ field: "outOfService" }]);
  const answered = (outOfService) => read(file, { columns: { ...draft.columns, outOfService } });
  const order = { orderId: "2", reportedAt: "2026-03-02T08:00:00.000Z" };
  expect((await answered("Out of service")).orders).toMatchObject([{ ...order, outOfService: true }]);
  expect((await answered(null)).rows).toMatchObject([{ order, report: { outOfService: false } }]);
});

test.each([
  "0000-00-00",
  "0000-00-00 00:00:00",
  "00/00/0000",
  "0001-01-01T00:00:00",
  "1/0/1900",
  "12/30/1899",
  "1900-01-01",
  "01-Jan-1900",
  "1970-01-01 00:00:00",
  "9999-12-31",
  "99991231",
  "31.12.2099",
])("%s is no date, for a deadline, an earliest start or a closing", async (none) => {
  const { orders } = await read(`WO,Unit,Band,Due,Earliest start,Date closed\n1,T1,critical${`,${none}`.repeat(3)}`);
  expect(orders).toEqual([{ orderId: "1", vehicle: "T1", severityBand: "critical", data: { "Date closed": none } }]);
});

test.each([
  ["a summary", "WO,Unit,Band,Defect\n1,T1,minor,Jos\ufffd says"],
  ["another column", "WO,Unit,Band,Driver\n1,T1,minor,Jos\ufffd"],
  ["a JSON vehicle", '{"id":"1","unit":"Jos\ufffd","band":"minor"}'],
  ["a JSON list", '{"id":"1","unit":"T1","band":"minor","sites":["Jos\ufffd"]}'],
  ["nested JSON", '{"id":"1","unit":"T1","band":"minor","data":{"by":"Jos\ufffd"}}'],
])("a lost letter in %s is named", async (_name, file) => {
  expect((await read(file)).errors).toEqual([expect.stringMatching(/Jos.* has lost a letter/)]);
});

test("a lost letter in a column's name is told, and stops no row", async () => {
  const { orders, summary } = await read("WO,Unit,Band,Cami\ufffdn\n1,T1,minor,Mack");
  expect([orders.length, summary.notices[0]]).toEqual([1, expect.stringMatching(/letter is lost.*"Cami.n"/)]);
});

test("a roster with a lost letter is refused", async () => {
  await expect(readRoster(streamOf("name,site\nJos\ufffd,reno"), {})).rejects.toThrow(/line 2 .* has lost a letter/);
});
