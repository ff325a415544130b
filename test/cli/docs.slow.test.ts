import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createProgram } from "../../packages/cli/src/program.ts";
import { CLI_ENTRY } from "../support/cli.ts";
import { bundle, openQueue, scratchDir, sharedRedisUrl } from "../support/index.ts";
import { blocksIn, commandsIn, PAGES, page, patternOf, section } from "../support/manual.ts";

const shellFunction = async () => `bayline() { "${process.execPath}" "${await bundle(CLI_ENTRY)}" "$@" 2>&1; }`;
const visible = (command) =>
  command
    .createHelp()
    .visibleCommands(command)
    .filter((one) => one.name() !== "help");
const everyCommand = (parent) => visible(parent).flatMap((command) => [command, ...everyCommand(command)]);

test.each(["docs/commands.md", "docs/sync.md"])("the examples in %s print what it shows", async (name) => {
  const { queue } = await openQueue({ clock: undefined });
  const env = { ...process.env, BAYLINE_REDIS_URL: sharedRedisUrl(), BAYLINE_QUEUE: queue.name, TZ: "UTC" };
  const bayline = await shellFunction();
  const examples = commandsIn(page(name));
  expect(examples.length).toBeGreaterThan(name === "docs/sync.md" ? 1 : 4);
  for (const { line, shown } of examples) {
    const { status, stdout } = spawnSync("sh", ["-c", `${bayline}; ${line}`], {
      env,
      cwd: scratchDir(),
      encoding: "utf8",
    });
    const printed = stdout.replace(/^(Queue \S+ on Redis|error:) .*\n/gm, "").trimEnd();
    expect(status, `${line}\n${stdout}`).toBe(shown.includes('{"error"') ? 1 : 0);
    // On a slow machine an age of 3h may have become 3h 1m.
    const steady = printed.replace(/\b3h \dm\b/, "3h");
    if (shown.length > 0) expect(steady.replace(/ +/g, " "), line).toMatch(patternOf(shown.replace(/ +/g, " ")));
  }
});

test("the README's commands work as they stand, on the embedded Redis", async () => {
  const [commands] = blocksIn(section("README.md", "Use"), "sh");
  const env = { ...process.env, BAYLINE_REDIS_URL: "", BAYLINE_QUEUE: "", XDG_DATA_HOME: scratchDir() };
  const script = `${await shellFunction()}; set -e; trap "bayline stop" EXIT\n${commands}`;
  const { status, stdout } = spawnSync("sh", ["-c", script], { env, cwd: scratchDir(), encoding: "utf8" });
  expect(status, stdout).toBe(0);
  expect(stdout).toMatch(/^m-12 +RO-2 .*^Lane +minor.*^Completed RO-2 .*^Stopped the embedded Redis/ms);
});

test("the manual's import, backup and restore bring an order through", async () => {
  const cwd = scratchDir();
  writeFileSync(join(cwd, "orders.csv"), "WO,Unit,Severity\nRO-1,00601,major\n");
  const env = { ...process.env, BAYLINE_REDIS_URL: "", BAYLINE_QUEUE: "", XDG_DATA_HOME: scratchDir() };
  const commands = [page("docs/files.md"), section("docs/server.md", "Backups")].map((text) => blocksIn(text, "sh")[0]);
  const script = `${await shellFunction()}; set -e; trap "bayline stop" EXIT\n${commands.join("")}bayline list --queue recovered`;
  const { status, stdout } = spawnSync("sh", ["-c", script], { env, cwd, encoding: "utf8" });
  expect(status, stdout).toBe(0);
  expect(stdout).toMatch(/^RO-1 +00601 +major/m);
});

test("every shell example parses, and every command and flag that the manual gives exists", () => {
  const text = ["README.md", ...PAGES].map(page).join("\n");
  // Some can't be run by a test, since they install a system service or need Docker.
  for (const block of blocksIn(text, "sh")) expect(spawnSync("sh", ["-n"], { input: block }).status, block).toBe(0);
  const lines = text.match(/(?<=(^|`|\$ |\| |\* |service )bayline |npm start -- )[a-z][^`|#>\n]*/gm);
  expect(lines.length).toBeGreaterThan(80);
  for (const line of lines) {
    const [first, second] = line.split(" ");
    const parent = createProgram().commands.find((command) => command.name() === first);
    expect(parent, line).toBeDefined();
    const command = parent.commands.find((child) => child.name() === second) ?? parent;
    const flags = ["--help", ...command.options.flatMap(({ short, long }) => [short, long])];
    for (const flag of line.match(/(?<= )--[a-z-]+/g) ?? []) expect(flags, line).toContain(flag);
  }
});

test("the reference names every command", () => {
  for (const command of visible(createProgram()))
    expect(page("docs/commands.md")).toMatch(new RegExp(`\`${command.name()}\\b`));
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
