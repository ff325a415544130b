export * from "./plain.ts";
export * from "./shared.ts";
