import type { Logger } from "pino";

/** JSON lines on standard error, written at once so that none is lost at exit. */
export async function createLogger(name: string): Promise<Logger> {
  const { pino } = await import("pino");
  const level = process.env.BAYLINE_LOG_LEVEL || "info";
  return pino({ name, level, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
}

/** Resolves on the first SIGINT or SIGTERM after this call. */
export function untilStopped(): Promise<NodeJS.Signals> {
  // The listeners stay: under `npm start`, one Ctrl-C arrives twice, and the second must not cut the wind-down short.
  return new Promise((resolve): void => void process.on("SIGINT", resolve).on("SIGTERM", resolve));
}
