import { type Readable, Transform } from "node:stream";
import { LIMITS } from "@bayline/core";
import type { FastifyRequest } from "fastify";
import { Problem } from "./problem.ts";

/** A body up to this size is never turned away, so that an order gets in however many files are being read. */
const SMALL_BYTES = 2 * LIMITS.orderBytes;
/** Once it is parsed and acted on, a body takes several times its size. Two of the largest fit a heap of 256 MB. */
const ROOM_BYTES = 2 * LIMITS.httpBodyBytes;

function busy(): Problem {
  return new Problem(
    "BUSY",
    "the service is busy with other large files, so nothing was changed: try again in a moment",
  );
}

/** Bounds the memory that one instance's large request bodies hold at once. */
export class BodyRoom {
  #free = ROOM_BYTES;
  readonly #taken = new WeakMap<FastifyRequest, number>();

  /** The stream to read a body from. It throws if the body's stated length does not fit. */
  admit(request: FastifyRequest, body: Readable): Readable {
    if (request.headers["transfer-encoding"] !== undefined) return body.pipe(this.#meter(request));
    const length = Number(request.headers["content-length"] ?? 0);
    // One that is over the limit is refused for that, since it would be no use to try again.
    if (length <= request.routeOptions.bodyLimit && !this.#take(request, length)) throw busy();
    return body;
  }

  release(request: FastifyRequest): void {
    this.#free += this.#taken.get(request) ?? 0;
    this.#taken.delete(request);
  }

  #take(request: FastifyRequest, bytes: number): boolean {
    if (bytes <= SMALL_BYTES) return true;
    if (bytes > this.#free) return false;
    this.#free -= bytes;
    this.#taken.set(request, bytes);
    return true;
  }

  /** A body of no stated length is small until it shows otherwise. From then on it counts as one of the largest. */
  #meter(request: FastifyRequest): Transform {
    let length = 0;
    return new Transform({
      transform: (chunk: Buffer, _encoding, done) => {
        const becomesLarge = length <= SMALL_BYTES && length + chunk.length > SMALL_BYTES;
        length += chunk.length;
        done(becomesLarge && !this.#take(request, LIMITS.httpBodyBytes) ? busy() : null, chunk);
      },
    });
  }
}
