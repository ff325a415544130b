// Commands that Bayline suggests. Each can be pasted into a shell, and is aimed at the same queue as the one that is running.
import { resolve } from "node:path";
import manifest from "../../../../package.json" with { type: "json" };
import { harmless, SUGGESTED } from "../terminal/text.ts";

/** The environment variable that stands in for each shared option. */
export const VARIABLES = {
  redis: "BAYLINE_REDIS_URL",
  queue: "BAYLINE_QUEUE",
  durability: "BAYLINE_DURABILITY",
  replicas: "BAYLINE_REPLICAS",
} as const;

/** The options that say which queue is meant. */
export type Aim = { [Flag in keyof typeof VARIABLES | "data"]?: string | number | undefined };

let running: Aim = {};

export function noteRunning(options: Aim): void {
  running = options;
}

/** For a command that keeps running: what it suggests is typed into another shell, which lacks its variables. */
export function withEnvironment(options: Aim): Aim {
  const set = Object.entries(VARIABLES).map(([flag, variable]) => [flag, process.env[variable] || undefined]);
  const aim: Aim = { ...Object.fromEntries(set), ...options };
  return options.data === undefined ? aim : { ...aim, redis: options.redis };
}

/** Someone who came through npm may have no `bayline` on their PATH. */
export function programName(): string {
  const { npm_lifecycle_event: event, npm_lifecycle_script: script = "" } = process.env;
  if (event === "npx" && /^["']?bayline\b/.test(script)) return "npx bayline";
  return script.startsWith(manifest.scripts.start) ? "npm start --" : "bayline";
}

function quote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A password is never printed. */
function redisWord(url: string): string {
  if (!/@|password/i.test(url)) return quote(url);
  return url === process.env.BAYLINE_REDIS_URL ? '"$BAYLINE_REDIS_URL"' : "YOUR_URL";
}

function flagsOf({ redis, queue, data, durability, replicas }: Aim): string[] {
  const folder = data === undefined ? undefined : resolve(String(data));
  return Object.entries({ redis, queue, data: folder, durability, replicas }).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, (flag === "redis" ? redisWord : quote)(String(value))],
  );
}

export function commandLine(options: Aim, name: string, flags: string[] = [], id?: string): string {
  const words = [...flags.map(quote), ...flagsOf(options)];
  if (id?.startsWith("-")) words.push("--", quote(id));
  else if (id !== undefined) words.unshift(quote(id));
  return harmless([programName(), name, ...words].join(" "));
}

/** One of Bayline's own sentences, with each `bayline …` in it made whole. A flag that it has already is left alone. */
export function withCommands(sentence: string, options: Aim = running): string {
  return sentence.replace(SUGGESTED, (_, words: string) => {
    const missing = Object.entries(options).filter(([flag]) => !words.includes(`--${flag} `));
    return `\`${commandLine(Object.fromEntries(missing), words)}\``;
  });
}
