// Reads an uploaded file on a thread of its own, since a large one takes seconds. It answers one request at a time.
import { Readable } from "node:stream";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { BaylineError } from "@bayline/core";
import { layoutKeyOf, type MappingInput, MappingNeededError, readSync, type Way } from "@bayline/intake";

/** This module is the thread's program. The service imports it lazily, which makes it a file of its own in a bundle. */
export const THREAD_URL: string = import.meta.url;

export type Request = { read: "layout" } | { read: Way; mapping: MappingInput } | { read: "chunk" };

export type Unclear = Pick<MappingNeededError, "questions" | "draft">;
export type Response = { value: unknown } | { unclear: Unclear } | { error: ReturnType<BaylineError["toJSON"]> };

function serve(port: MessagePort, bytes: Uint8Array): void {
  let chunks: AsyncIterator<unknown[]> | undefined;

  async function read(request: Request): Promise<unknown> {
    if (request.read === "chunk") return (await chunks?.next())?.value;
    const source = Readable.from([Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)]);
    if (request.read === "layout") return layoutKeyOf(source);
    const { chunks: all, ...head } = await readSync(source, request.mapping, request.read);
    chunks = all[Symbol.asyncIterator]();
    return head;
  }

  async function answer(request: Request): Promise<Response> {
    try {
      return { value: await read(request) };
    } catch (error) {
      if (error instanceof MappingNeededError) return { unclear: { questions: error.questions, draft: error.draft } };
      if (error instanceof BaylineError) return { error: error.toJSON() };
      throw error;
    }
  }
  port.on("message", async (request) => port.postMessage(await answer(request)));
}

if (parentPort && workerData?.uploadedFile) serve(parentPort, workerData.uploadedFile);
