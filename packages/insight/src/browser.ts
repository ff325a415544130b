// What the board's page may bundle. None of it reads a queue or loads a schema.
export * from "./report/labels.ts";
export { reportTables } from "./report/tables.ts";
export * from "./tables/table.ts";
