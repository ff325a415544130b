import { realpathSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type UserConfig } from "tsdown";
import { boardPage } from "./scripts/board-plugin.mjs";
import { docComments } from "./scripts/doc-comments-plugin.mjs";

const shared: UserConfig = { loader: { ".lua": "text" }, checks: { pluginTimings: false, legacyCjs: false } };

/** These come only as ES modules, which Jest can't load, so the library carries them and their licences. */
const CARRIED = ["temporal-polyfill", "temporal-utils"];
const carriedFrom = join(realpathSync("node_modules/temporal-polyfill"), "..");

/**
 * The library is built once, as CommonJS, which `require`, `import` and Jest can all load. A second copy for `import`
 * would have classes of its own, and a program that reached both would find its queues and errors unrecognized.
 */
export const library: UserConfig = {
  ...shared,
  entry: { index: "src/index.ts", testing: "src/testing.ts" },
  format: "cjs",
  dts: {
    // Without this, a package that `src` does not import itself is taken for a third party's, and gets no declarations.
    eager: true,
    // With the tests' alias, an inferred type would be imported from "bayline" itself, and its exports would lose their `type`.
    compilerOptions: { paths: {} },
  },
  // The pass that writes declarations for CommonJS is not given `plugins`.
  inputOptions: (options) => ({ ...options, plugins: [docComments, options.plugins] }),
  // TypeScript 6 loads Node's types only when asked, and a worker is one of Node's event emitters.
  banner: { dts: '/// <reference types="node" />' },
  deps: { alwaysBundle: CARRIED, onlyBundle: CARRIED },
  copy: CARRIED.map((name) => ({ from: join(carriedFrom, name, "LICENSE"), to: join("dist", "licenses", name) })),
  // Jest can't run `import()` without a flag.
  outputOptions: { dynamicImportInCjs: false },
};

const command: UserConfig = {
  ...shared,
  entry: { bayline: "packages/cli/src/main.ts" },
  dts: false,
  plugins: [boardPage],
};

export default defineConfig([library, command]);
