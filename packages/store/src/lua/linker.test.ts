import { expect, test } from "vitest";
import { startRedis } from "../../../../test/support/index.ts";
import { LIBRARY } from "./index.ts";
import { Library } from "./linker.ts";
import dispatchScript from "./scripts/dispatch.lua";
import enqueueScript from "./scripts/enqueue.lua";

async function run(library, script) {
  return (await startRedis()).client().eval(library.linkTo(script) + script, 0);
}

function manyLocals(prefix, count) {
  const names = Array.from({ length: count }, (_, index) => `${prefix}${index}`);
  return { names, text: names.map((name) => `local ${name} = 1\n`).join("") };
}

test("a name is found wherever Lua reads one, and its definition is sent as it was written", async () => {
  const text = "-- Doubles it.\nlocal function twice(n)\n  return n * TWO -- and not `unused`\nend";
  const library = new Library({ a: `local TWO = 2\n\n${text}\n\nlocal unused = 1\n` });
  const script = "local t = { unused = 'unused' }\nreturn t.unused..twice(21)";
  expect(library.linkTo(script)).toContain(text);
  expect(library.linkTo(script)).not.toContain("local unused");
  expect(await run(library, script)).toBe("unused42");
});

test("what a file keeps to itself does not count towards Lua's 200 locals", async () => {
  const files = Object.fromEntries(
    ["a", "b", "c", "d", "e"].map((file) => {
      const { names, text } = manyLocals(file, 50);
      return [file, `${text}local ${file}Sum = ${names.join(" + ")}\n`];
    }),
  );
  expect(await run(new Library(files), "return aSum + bSum + cSum + dSum + eSum")).toBe(250);
});

test("a script past the limit, files in a circle and a name defined twice fail to link", () => {
  const { names, text } = manyLocals("a", 201);
  expect(() => new Library({ text }).linkTo(`return ${names.join(" + ")}`)).toThrow("needs 201 locals");
  expect(() => new Library({ a: "local x = y\n", b: "local y = x\n" })).toThrow("a > b > a");
  expect(() => new Library({ a: "local x = 1\n", b: "local x = 2\n" })).toThrow("two Lua files define x");
});

test("a required file runs when it is first asked for, and only once", async () => {
  const library = new Library({
    log: "local runs = {}\n\nlocal function ran(file)\n  runs[#runs + 1] = file\n  return 0\nend\n",
    counter:
      "local state = { count = ran('counter') }\n\nlocal function bump()\n  state.count = state.count + 1\n  return state.count\nend\n",
    twice: "local start = ran('twice')\n\nlocal function bumpTwice()\n  bump()\n  return start + bump()\nend\n",
  });
  const script = `local before = #runs
    if before > 0 then require('twice').bumpTwice() end
    local first = require('counter').bump()
    local afterFirst = table.concat(runs, ' ')
    return { before, first, afterFirst, require('twice').bumpTwice(), require('counter').bump(), table.concat(runs, ' ') }`;
  expect(await run(library, script)).toEqual([0, 1, "counter", 3, 4, "counter twice"]);
});

test("what is both named and required is one and the same", async () => {
  const library = new Library({
    a: "local list = {}\n\nlocal function size()\n  return #list\nend\n\nlocal function add()\n  list[#list + 1] = 1\nend\n",
  });
  expect(await run(library, "require('a').add()\nreturn { size(), require('a').size() }")).toEqual([1, 1]);
});

test("a require of the wrong file, or of more than Lua can reach, fails to link", () => {
  const { names, text } = manyLocals("a", 61);
  const library = new Library({ a: text, b: `local sum = ${names.join(" + ")}\n` });
  expect(() => library.linkTo("return require('a').sum")).toThrow("a.lua does not define sum");
  expect(() => library.linkTo(`return ${names.join(" + ")} + require('b').sum`)).toThrow("needs 61 upvalues");
});

test.each([
  ["an enqueue", enqueueScript, "createOrder", ["merge", "placeOf", "isInSight", "findGroups"]],
  ["a claim", dispatchScript, "findGroups", ["handOver", "placeOf", "isInSight", "spellFrom", "wakeDue"]],
])("%s defines merges, visits, shifts and site limits only if it meets them", (_, script, always, seldom) => {
  const [upFront, onDemand] = LIBRARY.linkTo(script).split("\nfunction runModule(file)");
  expect(upFront).toContain(`local function ${always}(`);
  expect(seldom.filter((name) => !onDemand.includes(`local function ${name}(`))).toEqual([]);
});

test("a require that Redis could not run fails to link", () => {
  const a = "local function one()\n  return 1\nend\n";
  expect(() => new Library({ a, b: "local T = { f = require('a').one }\n" })).toThrow("too early");
  expect(() => new Library({ a }).linkTo("local m = require('a')\nreturn m.one()")).toThrow("require('file').name");
});
