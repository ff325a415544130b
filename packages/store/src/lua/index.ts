/// <reference path="./lua.d.ts" />
import { createHash } from "node:crypto";
import { KEY_NAMES, type KeyName } from "../keys.ts";
import { CONSTANTS } from "./constants.ts";
import { Library } from "./linker.ts";

/** A script as Redis runs it, and as the linter checks it. */
export interface Script {
  source: string;
  sha: string;
  /** The keys that it uses, in the order of `KEYS`. */
  keys: KeyName[];
}

const FILES = Object.entries(import.meta.glob("./{layout,rules}/*.lua", { eager: true, import: "default" }));

/** What any script may use: how things are stored, and the rules that change them. A file's name is like `rules/moves`. */
export const LIBRARY: Library = new Library({
  constants: CONSTANTS,
  ...Object.fromEntries(FILES.map(([path, lua]) => [path.slice("./".length, -".lua".length), lua])),
});

const linked = new Map<string, Script>();

function link(file: string): Script {
  const shebangEnd = file.indexOf("\n") + 1;
  const body = LIBRARY.linkTo(file) + file.slice(shebangEnd);
  // A script that reads KEYS for itself gets them all.
  const keys = KEY_NAMES.filter((name) => new RegExp(`\\b(keys\\.${name}|KEYS)\\b`).test(body));
  const table = keys.map((name, index) => `${name} = KEYS[${index + 1}]`).join(", ");
  const head = [
    keys.length > 0 ? `local keys = { ${table} }\n\n` : "",
    // Redis's own `redis` can't be changed, and `write` replaces it during a backup.
    keys.includes("journal") ? "local redis = redis\n\n" : "",
  ];
  const source = file.slice(0, shebangEnd) + head.join("") + body;
  return { source, sha: createHash("sha1").update(source).digest("hex"), keys };
}

/** Takes the text of a script's own file. */
export function scriptOf(file: string): Script {
  if (!linked.has(file)) linked.set(file, link(file));
  return linked.get(file) as Script;
}
