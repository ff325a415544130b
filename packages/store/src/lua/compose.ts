import { createHash } from "node:crypto";
import { CRITICAL_SCORE, DEFAULT_POLICY, LIMITS, MAX_FAILURES, MOST_AHEAD_MS } from "@bayline/core";
import { FORMAT, KEY_NAMES, type KeyName } from "../keys.ts";

export interface Script {
  source: string;
  sha: string;
  /** The keys that it uses, in the order of `KEYS`. */
  keys: KeyName[];
}

/** Values that TypeScript defines and Lua uses. */
const CONSTANTS = `
local FORMAT = '${FORMAT}'
local DEFAULT_POLICY = '${JSON.stringify(DEFAULT_POLICY)}'
local CRITICAL_SCORE = ${CRITICAL_SCORE}
local MOST_AHEAD = ${MOST_AHEAD_MS}
local MAX_FAILURES = ${MAX_FAILURES}
local MOST_SKILLS = ${LIMITS.skillsPerOrder}
local MOST_ORDER_BYTES = ${LIMITS.orderBytes}
local MOST_RETUNE_PAIRS = ${LIMITS.retunePairs}
local MOST_MECHANICS = ${LIMITS.mechanics}
local MOST_MOVED_ORDERS = ${LIMITS.ordersPerMovedVehicle}
`;

function withoutComments(lua: string): string {
  return lua.replace(/^\s*--.*\n/gm, "");
}

/** Each top-level `local` of the library files, by name. */
export function definitionsIn(libraries: readonly string[]): Map<string, string> {
  const blocks = withoutComments([CONSTANTS, ...libraries].join("\n")).split(/^(?=local )/m);
  const definitions = new Map<string, string>();
  for (const block of blocks) {
    const name = /^local (?:function )?(\w+)/.exec(block)?.[1];
    if (name === undefined) continue;
    if (definitions.has(name)) throw new Error(`two Lua files define ${name}`);
    definitions.set(name, block.trim());
  }
  return definitions;
}

/** The names that some Lua reads: not those in strings, after a dot, or being given a value. */
function namesIn(lua: string): string[] {
  return lua.replace(/'[^'\n]*'|"[^"\n]*"/g, "").match(/(?<![\w.])[A-Za-z_]\w*\b(?! =[^=])/g) ?? [];
}

/**
 * Builds a script from its file and just the definitions that it reaches, each before its first use. Redis runs a script
 * from its top on every call, so an unused function would cost time on every call.
 */
export function compose(file: string, definitions: ReadonlyMap<string, string>): Script {
  const [shebang, ...lines] = withoutComments(file).split("\n");
  const parts: string[] = [];
  const included = new Set<string>();
  function include(lua: string): void {
    for (const name of namesIn(lua)) {
      const definition = definitions.get(name);
      if (definition === undefined || included.has(name)) continue;
      included.add(name);
      include(definition);
    }
    parts.push(lua);
  }
  include(lines.join("\n"));
  const body = parts.join("\n");
  const keys = KEY_NAMES.filter((name: KeyName): boolean => new RegExp(`\\bkeys\\.${name}\\b`).test(body));
  const named = keys.map((name: KeyName, index: number): string => `${name} = KEYS[${index + 1}]`);
  const source = `${shebang}\nlocal keys = { ${named.join(", ")} }\n${body}`;
  return { source, sha: createHash("sha1").update(source).digest("hex"), keys };
}
