import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { createProgram } from "../../packages/cli/src/program.ts";
import { CLI_ENTRY } from "../support/cli.ts";
import { bundle, openQueue, scratchDir, sharedRedisUrl } from "../support/index.ts";

const page = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");
const shellFunction = async () => `bayline() { "${process.execPath}" "${await bundle(CLI_ENTRY)}" "$@" 2>&1; }`;
const visible = (command) =>
  command
    .createHelp()
    .visibleCommands(command)
    .filter((one) => one.name() !== "help");
const everyCommand = (parent) => visible(parent).flatMap((command) => [command, ...everyCommand(command)]);

/** An ellipsis stands for any text. */
function patternOf(shown) {
  const parts = shown.split(/\n?…\n?/).map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  return new RegExp(`^${parts.join("[^]*")}$`);
}

test.each(["commands.md", "shop-day.md", "shifts.md", "sync.md"])(
  "the examples in %s print what it shows",
  async (name) => {
    const { queue } = await openQueue({ clock: undefined });
    const env = { ...process.env, BAYLINE_REDIS_URL: sharedRedisUrl(), BAYLINE_QUEUE: queue.name, TZ: "UTC" };
    const bayline = await shellFunction();
    const examples = [...page(name).matchAll(/```console\n(.*?)```/gs)].flatMap(([, block]) =>
      block.split(/^\$ /m).slice(1),
    );
    expect(examples.length).toBeGreaterThan(name === "sync.md" ? 1 : 4);
    for (const example of examples) {
      const [line, ...shown] = example.trimEnd().split("\n");
      const { status, stdout } = spawnSync("sh", ["-c", `${bayline}; ${line}`], {
        env,
        cwd: scratchDir(),
        encoding: "utf8",
      });
      const printed = stdout.replace(/^(Queue \S+ on Redis|error:) .*\n/gm, "").trimEnd();
      expect(status, `${line}\n${stdout}`).toBe(example.includes('{"error"') ? 1 : 0);
      // On a slow machine an age of 3h may have become 3h 1m.
      const steady = printed.replace(/\b3h \dm\b/, "3h").replace(/1h 5\dm/, "1h 59m");
      if (shown.length > 0)
        expect(steady.replace(/ +/g, " "), line).toMatch(patternOf(shown.join("\n").replace(/ +/g, " ")));
    }
  },
);

test("the README's commands work as they stand, on the embedded Redis", async () => {
  const [, commands] = /## Use\n.*?```sh\n(.*?)```/s.exec(page("../README.md"));
  const env = { ...process.env, BAYLINE_REDIS_URL: "", BAYLINE_QUEUE: "", XDG_DATA_HOME: scratchDir() };
  const script = `${await shellFunction()}; set -e; trap "bayline stop" EXIT\n${commands}`;
  const { status, stdout } = spawnSync("sh", ["-c", script], { env, cwd: scratchDir(), encoding: "utf8" });
  expect(status, stdout).toBe(0);
  expect(stdout).toMatch(/^m-12 +RO-2 .*^Lane +minor.*^Completed RO-2 .*^Stopped the embedded Redis/ms);
});

test("the reference names every command", () => {
  for (const command of visible(createProgram()))
    expect(page("commands.md")).toMatch(new RegExp(`\`${command.name()}\\b`));
});

test("every command takes the shared options, and its help has examples that it accepts", async () => {
  for (const command of everyCommand(createProgram())) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    for (const flag of ["--redis", "--queue", "--json", "--data", "--durability", "--replicas"]) {
      expect(help, command.name()).toContain(flag);
    }
    const examples = help.split("Examples:")[1]?.match(/\bbayline [^|<>#\n]+/g) ?? [];
    expect(examples, command.name()).not.toEqual([]);
    for (const example of examples) {
      const program = createProgram();
      const action = vi.fn();
      for (const each of everyCommand(program)) each.action(action);
      const words = example.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^["']|["']$/g, ""));
      await program.parseAsync(words.slice(1), { from: "user" });
      expect(action, example).toHaveBeenCalledOnce();
    }
  }
});
