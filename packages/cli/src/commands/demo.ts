import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { notice } from "../terminal/output.ts";

async function demo(options: SharedOptions): Promise<void> {
  if ((options.redis ?? options.data ?? options.queue) !== undefined) {
    notice("The demo runs on a throwaway Redis of its own, so --redis, --data and --queue are not used.");
  }
  await (await import("../demo/story.ts")).tellStory(options);
}

export function registerDemo(program: Command): void {
  addCommand(program, "demo", {
    summary: "watch a sample fleet's day, on a throwaway Redis",
    description: "Run a made-up fleet on a throwaway Redis, with real worker processes. It touches none of your data.",
    examples: ["bayline demo", "bayline demo --json"],
  }).action(demo);
  program
    .command("demo-bay", { hidden: true })
    .action(async (): Promise<void> => (await import("../demo/bay.ts")).runBay());
}
