import { PassThrough } from "node:stream";
import type { FastifyReply } from "fastify";

/** A refusal comes before the first byte, and so is answered as one. A later failure cuts the download short. */
export async function sendDownload(
  reply: FastifyReply,
  { name, type }: { name: string; type: string },
  fill: (output: PassThrough) => Promise<unknown>,
): Promise<PassThrough> {
  const output = new PassThrough();
  const written = fill(output).then(() => void output.end());
  await Promise.race([written, new Promise((resolve) => output.once("readable", resolve))]);
  written.catch((error) => output.destroy(error));
  reply.type(type).header("content-disposition", `attachment; filename="${name}"`);
  return output;
}
