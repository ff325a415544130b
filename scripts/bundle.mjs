// Node 20 cannot run TypeScript, so tests and scripts bundle a program first.
import { createHash, randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { boardPage } from "./board-plugin.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
// From here Node finds the third-party packages, which stay outside the bundle.
const folder = join(root, "node_modules", ".cache", "bayline-programs");
const bundles = new Map();

/** The processes of one run of the tests use each other's bundles. */
function isFromThisRun(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs > Number(process.env.BAYLINE_TESTS_BEGAN_AT);
}

async function build(entry) {
  const name = `${basename(entry, ".ts")}-${createHash("sha256").update(entry).digest("hex").slice(0, 12)}.mjs`;
  if (isFromThisRun(join(folder, name))) return join(folder, name);
  const [rolldown, { viteImportGlobPlugin }] = await Promise.all([import("rolldown"), import("rolldown/experimental")]);
  const { output } = await rolldown.build({
    input: entry,
    cwd: root,
    platform: "node",
    external: (id) => /^[@\w]/.test(id) && !/^(bayline($|\/)|@bayline\/)/.test(id),
    resolve: { alias: { "bayline/testing": join(root, "src", "testing.ts"), bayline: join(root, "src", "index.ts") } },
    moduleTypes: { ".lua": "text" },
    plugins: [ownUrl, boardPage, viteImportGlobPlugin({ root })],
    // Split as the package is, so that what a program imports lazily costs it nothing at start-up.
    output: { format: "esm", entryFileNames: name, chunkFileNames: "[name]-[hash].mjs" },
    write: false,
  });
  await mkdir(folder, { recursive: true });
  // Test files run side by side, and none may start a program that another is half way through writing.
  for (const { fileName, code } of output.toSorted((one, other) => one.isEntry - other.isEntry)) {
    const draft = join(folder, randomUUID());
    await writeFile(draft, code);
    await rename(draft, join(folder, fileName));
  }
  return join(folder, name);
}

/** Tests and scripts name their neighbours by `import.meta.url`, so theirs stays the source file's. */
const ownUrl = {
  name: "own-url",
  transform(code, id) {
    if (!["test", "scripts"].some((top) => id.startsWith(join(root, top, "/")))) return null;
    return code.replace(/import\.meta\.url/g, () => JSON.stringify(pathToFileURL(id).href));
  },
};

export function bundle(entry) {
  const path = entry instanceof URL ? fileURLToPath(entry) : resolve(root, entry);
  if (!bundles.has(path)) bundles.set(path, build(path));
  return bundles.get(path);
}
