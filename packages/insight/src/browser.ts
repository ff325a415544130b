// What the board's page may bundle. None of it reads a queue or loads a schema.
export * from "./plan/tables.ts";
export * from "./report/labels.ts";
export { reportTables } from "./report/tables.ts";
export * from "./tables/table.ts";
