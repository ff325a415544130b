import { availableParallelism } from "node:os";
import { fileURLToPath, pathToFileURL } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import { boardPage } from "./scripts/board-plugin.mjs";
import { bundle } from "./scripts/bundle.mjs";

const SLOW = "**/*.slow.test.ts";

function isThread(id: string): boolean {
  return id.endsWith("-thread.ts");
}

export default defineConfig(({ mode }) => ({
  plugins: [
    boardPage,
    {
      // A thread can't load TypeScript, so a module that is one's program names a bundle of itself.
      name: "bundled-threads",
      // The bundle is made of other files too, whose changes the cache would not see.
      configureVitest: (vitest) => vitest.experimental_defineCacheKeyGenerator(({ id }) => (isThread(id) ? false : "")),
      async transform(code, id) {
        if (!isThread(id)) return null;
        return code.replace("import.meta.url", JSON.stringify(pathToFileURL(await bundle(id)).href));
      },
    },
    {
      name: "lua-as-text",
      transform: (code, id) => (id.endsWith(".lua") ? `export default ${JSON.stringify(code)}` : null),
    },
  ],
  resolve: {
    alias: {
      "bayline/testing": fileURLToPath(new URL("src/testing.ts", import.meta.url)),
      bayline: fileURLToPath(new URL("src/index.ts", import.meta.url)),
    },
  },
  test: {
    include: mode === "slow" ? [SLOW] : ["packages/*/src/**/*.test.ts", "test/**/*.test.ts"],
    exclude: mode === "slow" ? defaultExclude : [...defaultExclude, SLOW],
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/skip-without-redis.ts",
    // Loading the library takes longer than most quick files' tests do, so they share a process and leave it as they found it.
    isolate: mode === "slow",
    experimental: { fsModuleCache: true },
    // Tests spend much of their time waiting on other processes, and vitest would leave one of two cores idle.
    maxWorkers: Math.min(availableParallelism(), 4),
    testTimeout: 180_000,
    hookTimeout: 120_000,
  },
}));
