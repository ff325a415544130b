import { LIMITS, type OrderInput } from "@bayline/core";
import type { FileOverview, FileResult, Mapping, Question } from "@bayline/intake";
import { type Api, Problem, patiently } from "../../data/api.ts";
import { BROWSER_ZONE } from "../../words.ts";

/** A file, and what has been settled about it so far. */
export interface Upload {
  name: string;
  base64: string;
  /** Undefined: the one that the server remembers with the mapping. */
  source?: string | undefined;
  /** The person wants to choose the source again. */
  asksSource?: boolean;
  closeMissing?: boolean;
  force?: boolean;
  /** Undefined: the one that the server remembers for files with these columns. */
  mapping?: Mapping | undefined;
}

export type Result = FileResult & { preview: OrderInput[]; overview: FileOverview };

export interface Answer {
  mapping: Mapping;
  remembered: boolean;
  source: string | null;
  knownSources: string[];
  questions: Question[];
  answered: Question[];
  /** Null while there are questions. */
  result: Result | null;
  /** The full lengths of the result's lists. */
  totals: Record<string, number>;
}

/** A file, with what the server said of it. */
export interface AnsweredFile {
  upload: Upload;
  answer: Answer;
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
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).replace(/^.*,/, "") });
    reader.onerror = () => reject(new Problem(`The file ${file.name} can't be read. Save it, and choose it again.`));
    reader.readAsDataURL(file);
  });
}

export function sendFile(
  api: Api,
  { base64, mapping, source, closeMissing, force }: Upload,
  dryRun: boolean,
): Promise<Answer> {
  const body = { file: base64, mapping, source, closeMissing, force, dryRun, byHand: true, timezone: BROWSER_ZONE };
  return api.call("POST", "files/sync", { ...patiently(), body });
}
