import { defineConfig } from "tsdown";
import { boardPage } from "./scripts/board-plugin.mjs";

export default defineConfig({
  entry: { index: "src/index.ts", bayline: "packages/cli/src/main.ts" },
  dts: true,
  loader: { ".lua": "text" },
  plugins: [boardPage],
  checks: { pluginTimings: false },
});
