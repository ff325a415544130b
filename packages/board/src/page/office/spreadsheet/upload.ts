import { LIMITS, type OrderInput } from "@bayline/core";
import type { FileResult, Mapping, Question, Way } from "@bayline/intake";
import { type Api, Problem, patiently } from "../../data/api.ts";
import { BROWSER_ZONE } from "../../words.ts";

export type { Way };

/** A file, and what has been settled about it so far. */
export interface Upload {
  name: string;
  base64: string;
  way: Way;
  /** Undefined: the one that the server remembers for files with these columns. */
  mapping?: Mapping | undefined;
}

export type Result = FileResult & { preview: OrderInput[] };

export interface Answer {
  mapping: Mapping;
  remembered: boolean;
  questions: Question[];
  /** Null while there are questions. */
  result: Result | null;
  /** The full lengths of the result's lists. */
  totals: Record<string, number>;
}

/** Base64 is a third longer than its bytes, and the mapping goes with it. */
const MOST_MEGABYTES = Math.floor((LIMITS.httpBodyBytes * 0.74) / 1e6);

export function readFile(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    if (file.size === 0) throw new Problem(`The file ${file.name} is empty.`);
    if (file.size > MOST_MEGABYTES * 1e6) {
      throw new Problem(
        `The file ${file.name} is over ${MOST_MEGABYTES} MB. Split it, or leave its closed orders out.`,
      );
    }
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, base64: String(reader.result).replace(/^.*,/, ""), way: "import" });
    reader.onerror = () => reject(new Problem(`The file ${file.name} can't be read. Save it, and choose it again.`));
    reader.readAsDataURL(file);
  });
}

export function sendFile(api: Api, { base64, way, mapping }: Upload, dryRun: boolean): Promise<Answer> {
  const body = { file: base64, mapping, dryRun, timezone: BROWSER_ZONE };
  return api.call("POST", `files/${way}`, { ...patiently(), body });
}
