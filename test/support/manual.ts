// Reads the manual, for the tests that run its examples.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));

export const PAGES: string[] = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

/** A file, by its path from the project's root. */
export function page(path: string): string {
  return readFileSync(join(ROOT, path), "utf8");
}

/** The part of a page under one of its main headings. */
export function section(path: string, heading: string): string {
  const found = page(path)
    .split(/^## /m)
    .find((part) => part.startsWith(`${heading}\n`));
  if (found === undefined) throw new Error(`${path} has no section "${heading}"`);
  return found;
}

export function blocksIn(text: string, language: string): string[] {
  return Array.from(text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs")), ([, code]) => code as string);
}

/** Each command of the `console` blocks, with the output that is shown for it. */
export function commandsIn(text: string): { line: string; shown: string }[] {
  return blocksIn(text, "console")
    .flatMap((block) => block.replaceAll("\\\n", "").split(/^\$ /m).slice(1))
    .map((example) => {
      const [line, ...shown] = example.trimEnd().split("\n");
      return { line: line as string, shown: shown.join("\n") };
    });
}

/** What matches the output that a page shows, in which an ellipsis stands for any text. */
export function patternOf(shown: string): RegExp {
  const parts = shown.split(/\n?…\n?/).map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  return new RegExp(`^${parts.join("[^]*")}$`);
}

/** An example with every address in it replaced by that of a server which the test has started. */
export function aimedAt(url: string, example: string): string {
  return example.replace(/https?:\/\/[^/\s]+/g, url);
}
