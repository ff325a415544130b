import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { isPortFree, LOOPBACK } from "../../packages/embedded/src/index.ts";

/**
 * A TCP port that no other test process will pick while this one lives, even while its server is down for a restart:
 * the UDP port of the same number stays bound as the reservation. The range is above the embedded Redis's and below
 * that of outgoing connections.
 */
export async function reservePort(): Promise<number> {
  for (let tries = 0; tries < 100; tries++) {
    const port = randomInt(26_000, 32_768);
    const marker = createSocket("udp4").bind(port, LOOPBACK).unref();
    const reserved = await once(marker, "listening").catch(() => false);
    if (reserved && (await isPortFree(port))) return port;
    marker.close();
  }
  throw new Error("Found no free port");
}
