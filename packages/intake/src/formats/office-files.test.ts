import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { column, read, workbook, written } from "../../test/files.ts";
import { writeOrders } from "../index.ts";

const HEADER = "WO,Unit,Severity";
const one = async (names, cells, mapping) => (await read(`${HEADER},${names}\nA,7,minor,${cells}`, mapping)).orders[0];

describe("an order keeps its age", () => {
  test.each(["date_id", "Date In", "Entered", "WO Date", "Received On"])("from a column named %s", async (name) => {
    expect((await one(name, "20260325")).reportedAt).toBe("2026-03-25T00:00:00.000Z");
  });

  test.each([
    ["Inspection", "3/25/2026"],
    ["Reported (UTC)", "2026-03-25 00:00"],
    ["dvir_date", "20260325"],
  ])("as the unknown date column %s stops the import until the mapping decides", async (name, cell) => {
    const refusal = await one(name, cell).catch((error) => error);
    expect(refusal.draft.columns.reportedAt).toBe(name);
    expect((await one(name, cell, refusal.draft)).reportedAt).toBe("2026-03-25T00:00:00.000Z");
    expect((await one(name, cell, { columns: { reportedAt: null } })).data).toEqual({ [name]: cell });
  });

  test("while a mileage, a part number or the date of something else stops nothing", async () => {
    const order = await one("Odometer,Part,Last Service,Date Modified", "46095,20260325,2026-01-05,2026-03-26");
    expect(Object.keys(order.data)).toHaveLength(4);
  });

  test.each(["Date,Time", "Date Reported,Time Reported", "Open Date,Open Time", "Date,Time Reported"])(
    "to the minute, from the two columns %s",
    async (names) => {
      const order = await one(names, "3/25/2026,2:30 PM");
      expect([order.reportedAt, order.data]).toEqual(["2026-03-25T14:30:00.000Z", undefined]);
    },
  );

  test.each([
    ["0830", "08:30"],
    ["8:30 AM CDT", "13:30"],
    ["8:30a", "08:30"],
  ])("where the time of day is typed as %s, or is not known", async (time, utc) => {
    const { orders } = await read(`${HEADER},Date,Time\nA,7,minor,3/25/2026,${time}\nB,7,minor,3/25/2026,N/A`);
    expect(orders.map((order) => order.reportedAt)).toEqual([`2026-03-25T${utc}:00.000Z`, "2026-03-25T00:00:00.000Z"]);
  });

  test("and a deadline takes its own time of day, not a time spent", async () => {
    const order = await one("Date,Labor Time,Due Date,Due Time", "3/25/2026,1:30,3/26/2026,17:00");
    expect(order).toMatchObject({ reportedAt: "2026-03-25T00:00:00.000Z", slaDeadline: "2026-03-26T17:00:00.000Z" });
  });

  test("from a workbook's date and time cells", async () => {
    const day = { value: new Date("2026-03-14"), type: Date, format: "m/d/yy" };
    const time = (hours) => ({ value: hours / 24, type: Number, format: "h:mm" });
    const header = [...HEADER.split(","), "Date", "Time", "Est Hours"];
    const { orders } = await read(
      await workbook({ Orders: [header, ["A", "7", "minor", day, time(14.4), time(1.5)]] }),
    );
    expect(orders).toMatchObject([{ reportedAt: "2026-03-14T14:24:00.000Z", estimatedMinutes: 90 }]);
  });

  test("or the summary counts the rows that have none", async () => {
    const { summary } = await read(`${HEADER},Date\nA,7,minor,2026-03-25\nB,7,minor,`);
    expect(summary.notices).toEqual(["rows with no reportedAt, which start waiting now: 1"]);
  });
});

test("a time of day takes its AM or PM from the next column", async () => {
  expect((await one("Date,Time,AM/PM", "2026-03-14,2:30,PM")).reportedAt).toBe("2026-03-14T14:30:00.000Z");
  expect((await one("Date,AM/PM", "2026-03-14 2:30,PM")).reportedAt).toBe("2026-03-14T14:30:00.000Z");
});

test("a span of hours is not taken for a time and its offset", async () => {
  const values = ["2026-03-14 8:00-10:00", "3/14/2026 08:00-10:00", "2026-03-14T08:00-10:00", "3/14/2026 14:00-05:00"];
  const bad = expect.stringMatching(/is not a date/);
  expect(await column("Due", values, "slaDeadline")).toEqual([
    bad,
    bad,
    "2026-03-14T18:00:00.000Z",
    "2026-03-14T19:00:00.000Z",
  ]);
});

test("a column of time zones gets a notice that it is not used", async () => {
  const { summary } = await read(`${HEADER},Date,Time Zone\nA,7,minor,2026-03-14 08:00,America/Chicago`);
  expect(summary.notices).toEqual([expect.stringMatching(/^"Time Zone" is not used/)]);
});

test("a ditto mark, or a number that a spreadsheet made a date, is not a vehicle", async () => {
  const { errors } = await read(`${HEADER}\nA,"""",minor\nB,〃,minor\nC,Ditto,minor\nD,14-Mar,minor`);
  const ditto = expect.stringMatching(/stands for the row above/);
  expect(errors).toEqual([ditto, ditto, ditto, expect.stringMatching(/was made a date/)]);
});

test("a date typed as six digits is not taken for a spreadsheet's day number", async () => {
  expect(await column("due", ["060126", "100126"], "slaDeadline")).toEqual(
    Array(2).fill(expect.stringMatching(/is not a date/)),
  );
});

describe("a truck that may not drive is not missed", () => {
  test.each(["In Service", "Safe to Operate?", "Drivable", "Unit Down", "O/S", "Deadlined", "Out of Serv. Reason"])(
    "under a column named %s",
    async (name) => {
      await expect(one(name, "No")).rejects.toThrow(/may say that a vehicle is out of service/);
    },
  );

  test("under a column whose no means it, once the mapping says so", async () => {
    const mapping = { columns: { outOfService: "Drivable" }, yesNo: { no: true, yes: false } };
    expect(await column("Drivable", ["No", "Yes"], "outOfService", mapping)).toEqual([true, undefined]);
  });

  test("where a status column says it", async () => {
    const values = ["Out of Service", "OOS", "Active", "Loose trim"];
    const asks = expect.stringMatching(/^"Status" holds/);
    expect(await column("Status", values, "outOfService", { columns: { status: null } })).toEqual([
      asks,
      asks,
      undefined,
      undefined,
    ]);
    const mapping = { columns: { complianceTags: "Status" } };
    expect(await column("Status", values, "outOfService", mapping)).toEqual([true, true, undefined, undefined]);
  });

  test.each([
    "Not in service",
    "Out of order",
    "VOR",
    "Fuera de servicio",
    "Hors service",
    "Außer Betrieb",
    "OOSFLAG1",
  ])("under a column that says it in other words: %s", async (name) => {
    await expect(one(name, "Yes")).rejects.toThrow(/may say that a vehicle is out of service/);
  });

  test("where a status says it in other words", async () => {
    const signs = ["Grounded", "Red tagged", "Placed out of service", "Down - OOS", "Do not drive"];
    const allOpen = { statuses: { "*": "open" } };
    expect(await column("Status", signs, "outOfService", allOpen)).toEqual(
      signs.map(() => expect.stringMatching(/holds/)),
    );
    const others = ["Not OOS", "Grounded wire at the lamp"];
    expect(await column("Status", others, "outOfService", allOpen)).toEqual([undefined, undefined]);
  });

  test.each([
    ["Drivable", "No", "Yes"],
    ["Grounded", "Yes", "No"],
    ["OOS reason", "brakes", "N/A"],
  ])("where the flag is blank and %s says %s", async (name, sign, calm) => {
    const file = `${HEADER},OOS,${name}\nA,7,minor,,${sign}\nB,7,minor,,${calm}\nC,7,minor,no,${sign}\nD,7,minor,,`;
    expect((await read(file)).errors).toEqual([expect.stringContaining(`2: "${name}" holds ${sign}`)]);
    expect((await read(file, { columns: { outOfService: "OOS" } })).errors).toEqual([]);
  });

  test.each(['{"out_of_service":true}', '{"oos":"yes"}', '{"oos":1}', '["OOS"]'])(
    "where JSON says %s one level down",
    async (flags) => {
      const { errors } = await read(`{"id":"A","unit":"7","band":"minor","flags":${flags}}`);
      expect(errors).toEqual([expect.stringMatching(/"flags" holds/)]);
    },
  );

  test("for a tick from a phone, or a full stop", async () => {
    const values = ["✔\ufe0f", "✅", "Yes.", "No."];
    expect(await column("Out of Serv.", values, "outOfService")).toEqual([true, true, true, undefined]);
  });

  test("and a vehicle's in-service date or downtime stops nothing", async () => {
    expect(Object.keys((await one("In Service Date,Downtime", "2019-05-01,3")).data)).toHaveLength(2);
  });
});

test("a severity with a longer name beats a shop's priority", async () => {
  const { orders } = await read("id,unit,Priority,Defect Severity\nA,7,minor,critical");
  expect(orders[0].severityBand).toBe("critical");
  expect((await read("id,unit,Severity (0-100)\nA,7,85")).orders[0].severityScore).toBe(85);
});

test("a ticket's number is the id, rather than a column that numbers the rows", async () => {
  expect((await read("Order,Ticket #,Unit,Band\n1,T-100,7,minor")).orders[0].orderId).toBe("T-100");
});

test("rows with a dash for an id are bad rows, not repeats of one order", async () => {
  const { errors } = await read(`${HEADER}\n-,7,minor\nN/A,7,minor`);
  expect(errors).toEqual(["2: orderId is required", "3: orderId is required"]);
});

test("an order for any shop is not left waiting at a site called Any", async () => {
  expect(await column("Shop", ["Any", "all sites", "Allentown"], "sites")).toEqual([
    undefined,
    undefined,
    ["Allentown"],
  ]);
});

test("an estimate may be typed with its unit, or as hours and minutes", async () => {
  expect(await column("Est Hours", ["1:30", "1.5 hrs", "90 min", "1.5h"], "estimatedMinutes")).toEqual([
    90, 90, 90, 90,
  ]);
  expect(await column("Est Minutes", ["1:30"], "estimatedMinutes")).toEqual([expect.stringMatching(/not a number/)]);
});

test.each(["csv", "jsonl", "json", "xlsx"])("an export of nothing, as %s, imports as nothing", async (format) => {
  const { rows, summary } = await read(await written(writeOrders, [], format));
  expect([rows, summary.total]).toEqual([[], 0]);
});

test.each([
  ["windows-1252", "Cañon City"],
  ["windows-1252", "fuite à l'arrière"],
  ["windows-1252", "Driver’s door"],
  ["utf-8", "the driver’s door is not closing and the light on the dash is on in the morning"],
  ["utf-16be", "Montréal"],
])("a short file in %s keeps its letters", async (encoding, summary) => {
  const { orders } = await read(iconv.encode(`${HEADER},summary\nA,7,minor,"${summary}"`, encoding));
  expect(orders[0].summary).toBe(summary);
});

test.each([
  ["windows-1250", "Łódź"],
  ["windows-1251", "Омск"],
  ["shift_jis", "東京"],
  ["gbk", "上海"],
  ["macintosh", "Montréal"],
])("a file in %s keeps its letters once that is named", async (encoding, shop) => {
  const { orders, summary } = await read(iconv.encode(`${HEADER},shop\nA,7,minor,${shop}`, encoding), { encoding });
  expect([orders[0].sites, summary.encoding]).toEqual([[shop], encoding]);
});

test("a file whose encoding can't be told is asked about, and the answer keeps its letters", async () => {
  const bytes = Buffer.from(`${HEADER},summary\nA,7,minor,tag \x1d77\x1e\x1d\nB,8,minor,René says`, "latin1");
  await expect(read(bytes)).rejects.toMatchObject({ questions: [{ setting: "encoding" }] });
  expect((await read(bytes, { encoding: "windows-1252" })).orders[1].summary).toBe("René says");
});

test("an accent in the last row of a long file is read like one in the first", async () => {
  const { orders } = await read(`${HEADER},shop\n${`A,7,minor,${" ".repeat(1000)}\n`.repeat(300)}B,7,minor,Montréal`);
  expect(orders.at(-1).sites).toEqual(["Montréal"]);
});

test("the mapping's band for the rest covers every value that it does not list, except critical", async () => {
  const file = `${HEADER}\nA,7,Critical\nB,7,minor\nC,7,wear\nD,7,`;
  const { orders } = await read(file, { bands: { minor: "minor", "*": "major" } });
  expect(orders.map((order) => order.severityBand)).toEqual(["critical", "minor", "major", "major"]);
});
