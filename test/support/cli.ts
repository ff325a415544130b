import { type Program, spawnProgram } from "./programs.ts";
import { scratchDir } from "./scratch.ts";
import { sharedRedisUrl, uniqueQueueName } from "./shared.ts";

export const CLI_ENTRY = "packages/cli/src/main.ts";

export interface Ran {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Standard output parsed, which throws unless it is exactly one JSON value. */
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into whatever the command printed
  readonly json: any;
}

export interface RunOptions {
  /** Standard input. */
  input?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
}

export interface Cli {
  /** The name of the queue that its commands use. */
  queue: string;
  /** Runs a command to its end. Text is split at spaces; pass a list where a word holds one. */
  run(args: string | string[], options?: RunOptions): Promise<Ran>;
  /** Runs it with `--json` and returns the value. Throws unless it succeeds. */
  json(args: string | string[], options?: RunOptions): Promise<Ran["json"]>;
  /** Starts a command that keeps running. It ends with the test. */
  start(args: string | string[], env?: NodeJS.ProcessEnv): Promise<Program<Record<string, unknown>>>;
}

function wordsOf(args: string | string[]): string[] {
  return typeof args === "string" ? args.split(" ").filter(Boolean) : args;
}

/**
 * The bundled `bayline` command, on a queue of the shared Redis (a new one by default), in UTC. `redis: ""` leaves it
 * to the embedded Redis, whose default data folder is then a scratch one.
 */
export function cli({ queue = uniqueQueueName(), redis = sharedRedisUrl() } = {}): Cli {
  const base = { BAYLINE_REDIS_URL: redis, BAYLINE_QUEUE: queue, XDG_DATA_HOME: scratchDir(), TZ: "UTC" };
  const start: Cli["start"] = (args, env) => spawnProgram(CLI_ENTRY, wordsOf(args), { ...base, ...env });
  async function run(args: string | string[], { input = "", env }: RunOptions = {}): Promise<Ran> {
    const program = await start(args, env);
    program.stdin.end(input);
    const { code } = await program.exit;
    const { stdout, stderr } = program;
    return Object.defineProperty({ code, stdout, stderr }, "json", { get: () => JSON.parse(stdout) }) as Ran;
  }
  async function json(args: string | string[], options?: RunOptions): Promise<unknown> {
    const ran = await run([...wordsOf(args), "--json"], options);
    if (ran.code !== 0) throw new Error(`bayline ${wordsOf(args).join(" ")} ended with ${ran.code}:\n${ran.stderr}`);
    return ran.json;
  }
  return { queue, run, json, start };
}
