// A workbook is a zip of XML parts, which we read ourselves because no library passes xlsx.test.ts. exceljs and
// read-excel-file lose CDATA; they and xlsx-convert fail on cells with no reference; none bounds what it unpacks.
import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { LIMITS, ValidationError } from "@bayline/core";
import yauzl from "yauzl";
import { tooLarge } from "./source.ts";
import { type Grid, readGrid, readStrings } from "./xlsx-cells.ts";
import { readFormats } from "./xlsx-formats.ts";
import { visitXml } from "./xml.ts";

export interface Tab extends Grid {
  sheet: string;
  isHidden: boolean;
  countsFrom1904: boolean;
}

type Parts = Map<string, Buffer>;

function refuseOtherZips(names: string[]): void {
  if (names.some((name) => /^(?:mimetype$|xl\/workbook\.bin$|word\/|ppt\/|index\/)/.test(name))) {
    throw new ValidationError("the file is a document of another kind than xlsx: save it as .xlsx or CSV");
  }
  if (names.some((name) => name === "_rels/.rels" || name.startsWith("xl/"))) return;
  throw new ValidationError("the file is a zip archive: unpack it first, and give the file that is inside");
}

/** By name in lower case. yauzl stops at a part that outgrows its stated size, so the stated sizes bound the work. */
async function unpack(bytes: Buffer): Promise<Parts> {
  const zip = await yauzl.fromBufferPromise(bytes);
  const all: yauzl.Entry[] = [];
  for await (const entry of zip.eachEntry()) all.push(entry);
  refuseOtherZips(all.map(({ fileName }) => fileName.toLowerCase()));
  const entries = all.filter(({ fileName }) => /\.(?:xml|rels)$/i.test(fileName));
  const size = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (size > LIMITS.importBytes) throw tooLarge("the workbook unpacks to");
  const parts: Parts = new Map();
  for (const entry of entries)
    parts.set(entry.fileName.toLowerCase(), await buffer(await zip.openReadStreamPromise(entry)));
  return parts;
}

/** The names of the parts that a part links to, or the zip itself for "": each sheet by its link's id, and any other by its kind. */
function linksOf(parts: Parts, name: string): Map<string, string> {
  const { dir, base } = posix.parse(name);
  const links = new Map<string, string>();
  visitXml(parts.get(posix.join(dir, "_rels", `${base}.rels`)), {
    open(_name, { Id = "", Type = "", Target = "" }) {
      const target = posix.resolve("/", dir, Target).slice(1).toLowerCase();
      const kind = posix.basename(Type);
      if (parts.has(target)) links.set(kind === "worksheet" ? Id : kind, target);
    },
  });
  return links;
}

/** The workbook's tabs, in order. One that is a chart has no cells. */
export async function readTabs(bytes: Buffer): Promise<Tab[]> {
  const parts = await unpack(bytes);
  const book = linksOf(parts, "").get("officeDocument") ?? "xl/workbook.xml";
  const tabs: { sheet: string; isHidden: boolean; link: string }[] = [];
  let countsFrom1904 = false;
  visitXml(parts.get(book), {
    open(name, attributes) {
      if (name === "workbookPr") countsFrom1904 ||= /^(?:1|true)$/.test(attributes.date1904 ?? "");
      if (name !== "sheet") return;
      const link = Object.entries(attributes).find(([attribute]) => attribute.endsWith(":id"))?.[1];
      tabs.push({ sheet: attributes.name ?? "", isHidden: /hidden/i.test(attributes.state ?? ""), link: link ?? "" });
    },
  });
  if (tabs.length === 0) throw new Error("it lists no sheets");
  const links = linksOf(parts, book);
  const strings = readStrings(parts.get(links.get("sharedStrings") ?? "xl/sharedstrings.xml"));
  const formats = readFormats(parts.get(links.get("styles") ?? "xl/styles.xml"), countsFrom1904);
  return tabs.map(({ link, ...tab }) => ({
    ...tab,
    countsFrom1904,
    ...readGrid(parts.get(links.get(link) ?? ""), { strings, formats }),
  }));
}
