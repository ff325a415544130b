import { isUtf8 } from "node:buffer";
import { messageOf, ValidationError } from "@bayline/core";

/** Finds where a string opens, and whole numbers long enough to be rounded. */
const LANDMARK = /"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;

function endOfString(text: string, start: number): number {
  let at = start;
  while (text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** Such a number is someone's 64-bit id, and `data` must come back unchanged. `text` is valid JSON. */
function refuseRoundedNumbers(text: string): void {
  if (!/\d{16}/.test(text)) return;
  const landmarks = new RegExp(LANDMARK);
  for (let found = landmarks.exec(text); found !== null; found = landmarks.exec(text)) {
    const [digits] = found;
    if (digits === '"') landmarks.lastIndex = endOfString(text, landmarks.lastIndex);
    else if (Number(digits).toLocaleString("en", { useGrouping: false }) !== digits) {
      const message = `the number ${digits.slice(0, 40)} has too many digits to be kept exactly: send it in quotes`;
      throw new ValidationError(message, { field: "body" });
    }
  }
}

/** Reads a body as JSON whatever its content type says, since there is no other kind. An empty one is undefined. */
export function parseBody(bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  if (!isUtf8(bytes)) throw new ValidationError("the body is not UTF-8: send JSON in that encoding", { field: "body" });
  const text = new TextDecoder().decode(bytes);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // Only the place: the parser's own message quotes the body, which may hold a token.
    const place = / at position \d+/.exec(messageOf(error))?.[0] ?? "";
    throw new ValidationError(`the body is not valid JSON${place}: check its quotes and commas`, { field: "body" });
  }
  refuseRoundedNumbers(text);
  return value;
}
