// Joins a script to the library definitions that it uses. Each goes to Redis exactly as it was written.
//
// Redis runs a script from its top on every call, so each definition costs every call a little. One that is named plainly
// stands before the script. One that is only reached through `require('file').name` waits in a module until that runs.

import { type Definition, definitionsIn, namesDefinedBy, type Uses, usesOf } from "./definitions.ts";
import REQUIRE from "./require.lua";

/** Lua refuses to compile a function with more locals than this, or one that reads more of those around it. */
const LUA_LIMITS = { locals: 200, upvalues: 60 };

/** Room for the locals that are no definitions: `keys`, `redis`, and the three of require.lua. */
const SPARE = 5;

/** The definitions of some files. They share one set of names, and no two files may use each other. */
export class Library {
  readonly definitions: Map<string, Definition> = new Map();
  /** Each file's definitions, after those of the files that it uses. */
  private readonly files = new Map<string, Definition[]>();

  constructor(sources: Record<string, string>) {
    const all = Object.entries(sources).flatMap(([file, lua]) => definitionsIn(file, lua));
    for (const definition of all) {
      if (this.definitions.has(definition.name)) throw new Error(`two Lua files define ${definition.name}`);
      this.definitions.set(definition.name, definition);
    }
    const place = (file: string, path: string[]): void => {
      if (this.files.has(file)) return;
      if (path.includes(file)) throw new Error(`Lua files use each other in a circle: ${[...path, file].join(" > ")}`);
      const own = all.filter((definition) => definition.file === file);
      for (const used of this.usedBy(own)) if (used.file !== file) place(used.file, [...path, file]);
      this.files.set(file, own);
    };
    for (const file of Object.keys(sources)) place(file, []);
  }

  /** The definitions that some Lua may use, directly or through others. */
  reachedBy(lua: string): Set<Definition> {
    return reachedFrom(usesOf(lua), (user) => this.usedBy([user]));
  }

  /** What must stand before a script's own text. Only what a file gives to others counts towards Lua's limit on locals. */
  linkTo(script: string): string {
    const uses = usesOf(script);
    const reached = this.reachedBy(script);
    const upFront = reachedFrom(uses, (user) => this.readBy([user]));
    const isUpFront = (definition: Definition): boolean => upFront.has(definition);
    const isOnDemand = (definition: Definition): boolean => reached.has(definition) && !upFront.has(definition);
    const onDemand = [...reached].filter(isOnDemand);
    const required = new Set([...this.requiredBy([uses, ...reached]), ...this.readAcross(onDemand).filter(isOnDemand)]);
    const readByModules = new Set([...this.readBy(onDemand), ...required].filter(isUpFront));
    const shared = new Set([...this.readBy([uses]), ...this.readAcross([...upFront]), ...readByModules]);
    requireWithin("locals", shared.size + namesDefinedBy(script).length, "the script");
    requireWithin("upvalues", readByModules.size, "what the script requires");
    let [scopes, modules] = ["", ""];
    for (const [file, all] of this.files) {
      const [now, later] = [all.filter(isUpFront), all.filter(isOnDemand)];
      requireWithin("upvalues", this.readAcross(now).length, `${file}.lua`);
      scopes += scopeOf(now, namesIn(now, shared));
      modules += moduleOf(file, this.readAcross(later).filter(isOnDemand), later, namesIn(all, required));
    }
    return modules === "" ? scopes : `${REQUIRE}\n${scopes}function runModule(file)\n\n${modules}end\n\n`;
  }

  /** What some definitions read from files other than their own. */
  private readAcross(users: readonly Definition[]): Definition[] {
    return [...new Set(users.flatMap((user) => this.readBy([user]).filter((used) => used.file !== user.file)))];
  }

  private readBy(users: readonly Uses[]): Definition[] {
    return [...new Set(users.flatMap(({ reads }) => reads))].flatMap((name) => this.definitions.get(name) ?? []);
  }

  private requiredBy(users: readonly Uses[]): Definition[] {
    return users
      .flatMap(({ requires }) => requires)
      .map(({ file, name }) => {
        const definition = this.definitions.get(name);
        if (definition?.file !== file) throw new Error(`${file}.lua does not define ${name}`);
        return definition;
      });
  }

  private usedBy(users: readonly Uses[]): Definition[] {
    return [...this.readBy(users), ...this.requiredBy(users)];
  }
}

function reachedFrom(first: Uses, usedBy: (user: Uses) => Definition[]): Set<Definition> {
  const reached = new Set(usedBy(first));
  for (const definition of reached) for (const used of usedBy(definition)) reached.add(used);
  return reached;
}

function namesIn(definitions: Definition[], chosen: Set<Definition>): string[] {
  return definitions.filter((definition) => chosen.has(definition)).map(({ name }) => name);
}

function textOf(definitions: Definition[]): string {
  return definitions.map(({ text }) => text).join("");
}

function scopeOf(own: Definition[], names: string[]): string {
  if (names.length === own.length) return textOf(own);
  return `local ${names.join(", ")} = (function()\n\n${textOf(own)}return ${names.join(", ")}\nend)()\n\n`;
}

function moduleOf(file: string, imports: Definition[], own: Definition[], names: string[]): string {
  if (names.length === 0) return "";
  const head = imports.map((used) => `local ${used.name} = require('${used.file}').${used.name}\n`).join("");
  const exports = names.map((name) => `${name} = ${name}`).join(", ");
  return `if file == '${file}' then\n${head}\n${textOf(own)}return { ${exports} }\nend\n\n`;
}

function requireWithin(limit: keyof typeof LUA_LIMITS, count: number, subject: string): void {
  const most = LUA_LIMITS[limit] - SPARE;
  if (count > most) throw new Error(`${subject} needs ${count} ${limit}, and Lua has room for ${most}: split it`);
}
