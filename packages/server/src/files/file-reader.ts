import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { errorOf, LimitError } from "@bayline/core";
import type { MappingInput, RowFile, Way } from "@bayline/intake";
import type { Entry } from "@bayline/producer";
import type { Request, Response, Unclear } from "./reader-thread.ts";

/** A small workbook can unpack to a great deal. It then ends its thread, and not the service. */
const THREAD_HEAP_MB = 1024;

/** An uploaded file, read by reader-thread.ts. */
export class FileReader {
  /** Rejects when the thread fails, whether or not a request is waiting. */
  private readonly failed: Promise<never>;

  constructor(private readonly thread: Worker) {
    // A thread that ended without a word would otherwise keep this request, and every file after it, waiting for ever.
    const ended = once(thread, "exit").then(() =>
      Promise.reject(new Error("the file's thread ended without an answer")),
    );
    this.failed = ended.catch((error) => {
      if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      throw new LimitError("the file is too large to be read here: split it, or use the command line", {
        field: "file",
      });
    });
    this.failed.catch(() => {});
  }

  private async ask(request: Request): Promise<Exclude<Response, { error: unknown }>> {
    const answered = new Promise<Response>((resolve) => this.thread.once("message", resolve));
    this.thread.postMessage(request);
    const response = await Promise.race([answered, this.failed]);
    if ("error" in response) throw errorOf({ ...response.error, field: response.error.field ?? "file" });
    return response;
  }

  private async valueOf<Value>(request: Request): Promise<Value | undefined> {
    return ((await this.ask(request)) as { value?: Value }).value;
  }

  layoutKey(): Promise<string | undefined> {
    return this.valueOf({ read: "layout" });
  }

  async open(read: Way, mapping: MappingInput): Promise<RowFile | Unclear> {
    const response = await this.ask({ read, mapping });
    return "unclear" in response ? response.unclear : { ...(response.value as RowFile), chunks: this.chunks() };
  }

  private async *chunks(): AsyncGenerator<Entry[]> {
    const next = (): Promise<Entry[] | undefined> => this.valueOf({ read: "chunk" });
    for (let chunk = await next(); chunk !== undefined; chunk = await next()) yield chunk;
  }
}

/** Files take turns, so that a process has one such thread, and its memory, at a time. */
let turn: Promise<unknown> = Promise.resolve();

export function withFileReader<Result>(bytes: Buffer, use: (reader: FileReader) => Promise<Result>): Promise<Result> {
  const result = turn.then(async () => {
    const { THREAD_URL } = await import("./reader-thread.ts");
    const thread = new Worker(new URL(THREAD_URL), {
      workerData: { uploadedFile: bytes },
      resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
    });
    return use(new FileReader(thread)).finally(() => thread.terminate());
  });
  turn = result.catch(() => {});
  return result;
}
