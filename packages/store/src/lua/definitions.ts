// Reads what a Lua file defines and uses. It finds names and nothing more, so it can leave the text as it is.

export interface Uses {
  /** The names that it reads. */
  reads: string[];
  /** What it asks `require` for. */
  requires: { file: string; name: string }[];
}

/** A top-level `local` of a library file, with the comment above it. */
export interface Definition extends Uses {
  name: string;
  file: string;
  text: string;
}

const PARAGRAPH_START = /(?<!^--.*\n)^(?=--|local )/m;
const DEFINED_NAME = /^local (?:function )?(\w+)/gm;
/** A `require`, a comment, a string, or else a name that is read: not a field after `.` or `:`, nor one being given a value. */
const TOKEN =
  /\brequire\('(.*?)'\)\.(\w+)|--.*|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|(?<![\w:]|[^.]\.)([A-Za-z_]\w*)\b(?! =[^=])/g;

export function usesOf(lua: string): Uses {
  const tokens = [...lua.matchAll(TOKEN)];
  if (tokens.some(([token]) => token === "require")) {
    throw new Error(`write each require as require('file').name, so that the name can be linked:\n${lua}`);
  }
  return {
    reads: [...new Set(tokens.flatMap(([, , , name]) => name ?? []))],
    requires: tokens.flatMap(([, file, name]) => (file && name ? { file, name } : [])),
  };
}

export function namesDefinedBy(lua: string): string[] {
  return Array.from(lua.matchAll(DEFINED_NAME), ([, name]) => name as string);
}

export function definitionsIn(file: string, lua: string): Definition[] {
  return lua.split(PARAGRAPH_START).flatMap((text) => {
    const [name] = namesDefinedBy(text);
    const uses = usesOf(text);
    if (name === undefined && uses.reads.length > 0) {
      throw new Error(`${file}.lua has code that defines no local:\n${text}`);
    }
    if (uses.requires.length > 0 && !/^local function /m.test(text)) {
      throw new Error(`${file}.lua requires outside a local function, which is too early: name it plainly in ${name}`);
    }
    return name === undefined ? [] : [{ name, file, text: `${text.trim()}\n\n`, ...uses }];
  });
}
