import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { REFUSALS, refusalInWords } from "@bayline/core";
import { expect, test } from "vitest";

const packages = fileURLToPath(new URL("../../..", import.meta.url));

function sources(ending) {
  return readdirSync(packages).flatMap((name) =>
    readdirSync(`${packages}${name}/src`, { recursive: true, encoding: "utf8" })
      .filter((file) => ending.test(file) && !file.includes(".test."))
      .map((file) => ({ file, text: readFileSync(`${packages}${name}/src/${file}`, "utf8") })),
  );
}

const calls = sources(/\.lua$/).flatMap(({ file, text }) =>
  [...text.matchAll(/(?<!function )\brefus(?:e|al)\(\s*([^,)]*)(?:,\s*\{([^}]*)\})?/g)].map(([, name, facts = ""]) => ({
    file,
    name: name.replaceAll("'", ""),
    given: [...facts.matchAll(/(\w+) = /g)].map(([, fact]) => fact).sort(),
  })),
);

/** The facts that wording it reads. */
function factsReadBy(name) {
  const read = new Set();
  const facts = new Proxy({}, { get: (_, fact) => read.add(fact) && [] });
  refusalInWords({ name, facts });
  return [...read].sort();
}

test("every refusal in the Lua is declared, and is given just the facts that its sentence needs", () => {
  expect(calls.length).toBeGreaterThan(50);
  for (const { file, name, given } of calls) {
    expect(REFUSALS.has(name), `${name} in ${file}`).toBe(true);
    expect(given, `${name} in ${file}`).toEqual(factsReadBy(name));
  }
});

test("every declared refusal is one that some rule gives", () => {
  const rules = sources(/\.tsx?$/).map(({ text }) => text);
  const isGiven = (name) =>
    calls.some((call) => call.name === name) || rules.some((text) => text.includes(`"${name}"`));
  expect([...REFUSALS.keys()].filter((name) => !isGiven(name))).toEqual([]);
});
