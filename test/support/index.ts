export * from "./plain.ts";
export * from "./queue.ts";
export * from "./shared.ts";
