// What the board's page may bundle. None of it reads a queue or loads a schema.
export * from "./difference.ts";
export type { Run, WhatIf } from "./schema.ts";
export { ABOUT_BRACKETS, whyNoneIsEnough } from "./staffing/words.ts";
export * from "./tables.ts";
