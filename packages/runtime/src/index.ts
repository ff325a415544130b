export { Announcer, asError } from "./announcer.ts";
export { type Background, openBackground } from "./background.ts";
export { closeWithQueue, type Service } from "./services.ts";
