import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { read, streamOf } from "../../test/files.ts";
import { readRetunes, readSync } from "../index.ts";

const fileWith = (shop) => `WO,Unit,Band,Opened,Shop\nA,7,minor,2026-03-02,${shop}`;

test.each([
  ["windows-1250", "Łódź", "£ódŸ"],
  ["macintosh", "Montréal", "MontrŽal"],
  ["cp850", "Cañon", "Ca¤on"],
])("a file in %s shows what its letters became, until that is named", async (encoding, shop, misread) => {
  const bytes = iconv.encode(fileWith(shop), encoding);
  const notice = expect.stringMatching(`read as Windows-1252, giving "${misread}".*name its encoding`);
  expect((await read(bytes)).summary.notices).toEqual([notice]);
  expect((await readRetunes(streamOf(bytes))).notices).toEqual([notice]);
  const named = await read(bytes, { encoding });
  expect([named.orders[0].sites, named.summary.notices]).toEqual([[shop], []]);
});

test("a word that two code pages spell alike does not hide a later one that they don't", async () => {
  const bytes = iconv.encode(`${fileWith("Kraków")}${"\nB,7,minor,2026-03-02,Tarnów".repeat(9)} Łyna`, "windows-1250");
  expect((await read(bytes)).summary.notices).toEqual([expect.stringContaining('giving "Kraków", "£yna":')]);
});

test.each(["utf-8", "utf-16"])("a file in %s needs no second look", async (encoding) => {
  expect((await read(iconv.encode(fileWith("Łódź"), encoding))).summary.notices).toEqual([]);
});

test("an upload offers other encodings, and shows what a remembered one does to a later file", async () => {
  const upload = async (bytes, mapping?) =>
    (await readSync(streamOf(bytes), { newValues: "ask", ...mapping }, "sync")).forPerson;
  const { answered } = await upload(iconv.encode(fileWith("Montréal"), "macintosh"));
  expect(answered.find(({ setting }) => setting === "encoding")).toMatchObject({
    suggested: "windows-1252",
    choices: expect.arrayContaining(["macintosh", "utf-8"]),
  });
  const { notices } = await upload(fileWith("Montréal"), { encoding: "macintosh" });
  expect(notices).toEqual([expect.stringMatching(/read as macintosh, giving "Montr√©al".*Change an answer/)]);
});
