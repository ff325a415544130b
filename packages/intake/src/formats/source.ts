import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { BaylineError, LIMITS, LimitError, messageOf, ValidationError } from "@bayline/core";
import iconv from "iconv-lite";
import { chardet } from "jschardet";

/** A file's path, or its bytes as a stream, such as `process.stdin`. */
export type Source = string | AsyncIterable<Uint8Array | string>;

export function tooLarge(what: string): LimitError {
  return new LimitError(`${what} more than ${LIMITS.importBytes / 2 ** 20} MiB: split it into smaller files`);
}

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

/** All of it, since the last row can decide how the first is read, and a stream can't be read twice. */
export async function readBytes(source: Source): Promise<Buffer> {
  const isPath = typeof source === "string";
  try {
    if (isPath && (await stat(source)).size > LIMITS.importBytes) throw tooLarge("the file holds");
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of isPath ? createReadStream(source) : source) {
      const bytes: Uint8Array = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
      size += bytes.length;
      if (size > LIMITS.importBytes) throw tooLarge("the file holds");
      chunks.push(bytes);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof BaylineError) throw error;
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new ValidationError(`can't read ${isPath ? source : "the input"}: ${cause}`, { cause: error });
  }
}

const DETECTION = {
  // The only accent may be in the last row.
  maxBytes: LIMITS.importBytes,
  // Given more code pages, the detector takes a lone ñ or à in an English file for a letter of another alphabet.
  includeEncodings: ["ascii", "utf-8", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252"],
};

/** Undefined where no encoding is stated, and the bytes do not look like text. */
export function decode(bytes: Buffer, stated: string | undefined): { text: string; encoding: string } | undefined {
  const encoding = stated ?? chardet.detect(bytes, DETECTION).encoding;
  return encoding === null ? undefined : { text: iconv.decode(bytes, encoding), encoding };
}
