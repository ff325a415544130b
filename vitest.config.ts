import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [
    {
      name: "lua-as-text",
      transform: (code, id) => (id.endsWith(".lua") ? `export default ${JSON.stringify(code)}` : null),
    },
  ],
  resolve: { alias: { bayline: fileURLToPath(new URL("src/index.ts", import.meta.url)) } },
  test: {
    include: ["packages/*/src/**/*.test.ts", "test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
