import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "tsdown";
import ts from "typescript";
import { expect, onTestFinished, test } from "vitest";
import { library } from "../../tsdown.config.ts";
import { root } from "./kit.ts";

// Inside the project, so that its dependencies resolve.
const outDir = join(root, "node_modules", ".cache", `bayline-declarations-${process.pid}`);

test("an editor explains the fields of results and options, in the words of their schemas", async () => {
  onTestFinished(() => rmSync(outDir, { recursive: true, force: true }));
  await build({ ...library, config: false, cwd: root, outDir, copy: [], logLevel: "error" });
  const entry = join(outDir, "index.d.cts");
  const program = ts.createProgram([entry], { module: ts.ModuleKind.NodeNext, strict: true });
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(entry));
  function commentOn(type, field) {
    const declared = checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports(type, module));
    return ts.displayPartsToString(declared.getProperty(field).getDocumentationComment(checker));
  }
  expect(commentOn("Enqueued", "orderId")).toContain("After a merge, that is the earlier order.");
  expect(commentOn("Completion", "stillOpen")).toContain("does not mean that it may drive");
  expect(commentOn("Stats", "stuck")).toBe("Criticals that keep failing.");
  expect(commentOn("StatsOptions", "bySite")).toContain("Default: false.");
});
