import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { EVENT_TYPES } from "bayline";
import { expect, test } from "vitest";
import { KEY_NAMES } from "../../packages/store/src/keys.ts";
import { PAGES, page, ROOT } from "../support/manual.ts";

const MANUAL = ["README.md", ...PAGES];
const exists = (path) => existsSync(join(ROOT, path));

function anchorsOf(path) {
  return page(path)
    .replace(/```.*?```/gs, "")
    .match(/^#+ .*/gm)
    .map((line) =>
      line
        .replace(/^#+ |[^\w -]/g, "")
        .toLowerCase()
        .replaceAll(" ", "-"),
    );
}

test.each([...MANUAL, "CHANGELOG.md"])("every link in %s leads to its file and heading", (name) => {
  for (const [, file, anchor] of page(name).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)) {
    const target = file ? join(name, "..", file) : name;
    expect(exists(target), target).toBe(true);
    if (anchor) expect(anchorsOf(target), target).toContain(anchor);
  }
});

test("the README leads to every page, and the manual names every key and event", () => {
  for (const name of PAGES) expect(page("README.md")).toContain(`(${name})`);
  for (const name of KEY_NAMES) expect(page("docs/redis.md") + page("docs/architecture.md")).toContain(`\`${name}\``);
  for (const type of EVENT_TYPES) expect(page("docs/redis.md")).toContain(`\`${type}\``);
});

test("the files, scripts and tarball that the manual names are the project's", () => {
  const text = MANUAL.map(page).join("\n");
  const { scripts, version } = JSON.parse(page("package.json"));
  expect(text.match(/(?<=[` ])(packages|test|scripts|examples)\/[\w./-]*\w/g).filter((path) => !exists(path))).toEqual(
    [],
  );
  expect(text.match(/(?<=npm run )[\w:]+/g).filter((name) => !(name in scripts))).toEqual([]);
  expect(new Set(text.match(/(?<=bayline-)[\d.]+(?=\.tgz)/g))).toEqual(new Set([version]));
  expect(page("CHANGELOG.md").match(/(?<=^## ).*/m)[0]).toBe(version);
});

test("the pages that comments and messages name exist", () => {
  const packages = readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}/src`);
  const files = ["deploy", "examples", "scripts", "src", "test", ...packages]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.includes(".tmp."))
    .map((entry) => join(entry.parentPath, entry.name).slice(ROOT.length));
  const named = [...files, "docker-compose.yml", "Dockerfile"].flatMap(
    (file) => page(file).match(/docs\/[\w-]+\.md/g) ?? [],
  );
  expect(named).toContain("docs/server.md");
  expect(named.filter((path) => !exists(path))).toEqual([]);
});
