import { escapeCharacter, harmless, paint, UNSAFE, wrap } from "./text.ts";

const ITEMS_A_WRITE = 500;

/** A reader such as `head` may leave early, which is no error. A full disk is one. */
export function tolerateClosedPipes(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit();
    notice(`error: the output could not be written: ${error.message}`);
    process.exit(1);
  });
}

function send(stream: NodeJS.WriteStream, text: string): Promise<void> {
  // After an error the stream's own listener decides how the process ends.
  return new Promise((resolve) => void stream.write(text, (error) => (error ? setImmediate(resolve) : resolve())));
}

export async function flushOutput(): Promise<void> {
  await Promise.all([send(process.stdout, ""), send(process.stderr, "")]);
}

/** Lines that are already harmless, to standard output. */
export function print(...lines: string[]): void {
  for (const line of lines) process.stdout.write(`${line}\n`);
}

/** A sentence that may hold users' text, made harmless and wrapped, to standard output. */
export function say(text: string, prefix: string = ""): void {
  print(wrap(harmless(text), prefix));
}

export function printHeading(text: string): void {
  print("", paint("bold", text));
}

/** A line that is already harmless, to standard error. */
export function notice(line: string): void {
  process.stderr.write(`${line}\n`);
}

export function toJson(value: unknown, indented: boolean = process.stdout.isTTY): string {
  const json = JSON.stringify(value ?? null, null, indented ? 2 : undefined);
  return json.replace(UNSAFE, (character) => (character === "\n" ? "\n" : escapeCharacter(character)));
}

/** One JSON value. A long array goes out in pieces, since it may not fit in one string. */
export async function printJson(value: unknown): Promise<void> {
  if (!Array.isArray(value) || value.length <= ITEMS_A_WRITE) return send(process.stdout, `${toJson(value)}\n`);
  for (let first = 0; first < value.length; first += ITEMS_A_WRITE) {
    const items = toJson(value.slice(first, first + ITEMS_A_WRITE)).slice(1, -1);
    await send(process.stdout, (first === 0 ? "[" : ",") + items.trimEnd());
  }
  await send(process.stdout, "]\n");
}

/** A command's result: `value` under `--json`, and otherwise whatever `forPeople` prints. */
export async function printResult(
  options: { json?: boolean },
  value: unknown,
  forPeople: () => unknown,
): Promise<void> {
  await (options.json ? printJson(value) : forPeople());
}
