// Public types follow from schemas, whose fields are explained with `.describe()` for OpenAPI. This gives the published
// declarations the same words as doc comments, which is what an editor shows.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const packages = fileURLToPath(new URL("../packages", import.meta.url));

/** Each `name: schema.describe("text")` under a node, in the order of the source. */
function describedFields(node) {
  if (typeof node !== "object" || node === null) return [];
  const inner = Object.values(node).flatMap(describedFields);
  const isDescribed = node.type === "Property" && node.value.callee?.property?.name === "describe";
  const text = isDescribed && node.value.arguments[0].value;
  return typeof text === "string" ? [{ start: node.start, text }, ...inner] : inner;
}

function sourceFiles() {
  return readdirSync(packages)
    .map((name) => join(packages, name, "src"))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => file.endsWith(".ts"));
}

export const docComments = {
  name: "doc-comments",
  async buildStart() {
    // The compiler that writes declarations sees no plugin's transform, but reads these files in place of the disk's.
    const fromTsdown = createRequire(createRequire(import.meta.url).resolve("tsdown"));
    const { globalContext } = await import(pathToFileURL(fromTsdown.resolve("rolldown-plugin-dts/tsc-context")).href);
    for (const file of sourceFiles()) {
      const code = readFileSync(file, "utf8");
      if (!code.includes(".describe(")) continue;
      const commented = describedFields(this.parse(code, { lang: "ts" })).reduceRight(
        (rest, { start, text }) => `${rest.slice(0, start)}\n/** ${text} */\n${rest.slice(start)}`,
        code,
      );
      globalContext.files.set(file, commented);
    }
  },
};
