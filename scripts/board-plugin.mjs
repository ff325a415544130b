// Builds the board's page for the browser, and hands it to the importer as text, so that no file is read at run time.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const page = fileURLToPath(new URL("../packages/board/src/page", import.meta.url));
const core = fileURLToPath(new URL("../packages/core/", import.meta.url));
const ID = "\0board-page";

/**
 * The page uses a few of core's rules and none of its schemas. Marking the values of core's constants as free of side
 * effects lets the bundler drop the unused ones, and zod with them. (It would inline a plain call of the arrow, and
 * lose the mark.)
 */
const pureConstants = {
  name: "pure-constants",
  transform(code, id) {
    if (!id.startsWith(core)) return null;
    const values = this.parse(code, { lang: "ts" })
      .body.flatMap((node) => (node.declaration ?? node).declarations ?? [])
      .map(({ init }) => init)
      .filter((init) => init.type === "CallExpression" || init.type === "ObjectExpression");
    return values.reduceRight(
      (text, { start, end }) =>
        `${text.slice(0, start)}/* @__PURE__ */ Reflect.apply(() => (${text.slice(start, end)}), null, [])${text.slice(end)}`,
      code,
    );
  },
};

async function buildScript() {
  const rolldown = await import("rolldown");
  const { output } = await rolldown.build({
    input: join(page, "main.tsx"),
    platform: "browser",
    tsconfig: join(page, "..", "..", "tsconfig.json"),
    plugins: [pureConstants],
    treeshake: { moduleSideEffects: false },
    output: { format: "iife", minify: true },
    write: false,
  });
  return output[0].code;
}

function read(file) {
  return readFile(join(page, file), "utf8");
}

async function buildStyles() {
  const files = (await readdir(join(page, "styles"))).sort();
  return (await Promise.all(files.map((file) => read(join("styles", file))))).join("\n");
}

export const boardPage = {
  name: "board-page",
  enforce: "pre",
  resolveId: (source) => (source.endsWith("/page?built") ? ID : null),
  async load(id) {
    if (id !== ID) return null;
    const parts = [read("index.html"), buildScript(), buildStyles(), read("icon.svg"), read("old-browser.js")];
    const [html, script, styles, icon, oldBrowser] = await Promise.all(parts);
    return `export default ${JSON.stringify({ html, script, styles, icon, oldBrowser })}`;
  },
};
