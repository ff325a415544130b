import type { Order } from "@bayline/core";
import { Api, hasCode, isInDoubt, noAnswer, type Sending } from "./api.ts";

const LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/** Not `crypto.randomUUID`, which a page on a shop's plain HTTP does not have. */
export function randomName(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => LETTERS[byte % LETTERS.length]).join("");
}

/** The calls of one thing that a person does, however often they have to try. Each write is applied once at most. */
export class Attempt extends Api {
  /** The order as the person was told that it now is, after it changed under their form. */
  toldOf: Order | undefined;
  /** The idempotency key of each write that is not yet known to have been refused. */
  private readonly keys = new Map<string, string>();
  /** The keys of writes that may have been done. That a later try is refused says nothing of the earlier one. */
  private readonly doubted = new Set<string>();

  constructor({ secret, onSignedOut }: Api) {
    super(secret, onSignedOut);
  }

  override async call<Result>(method: string, path: string, sending: Sending = {}): Promise<Result> {
    if (method === "GET") return super.call(method, path, sending);
    const write = JSON.stringify([method, path, sending.body, sending.headers]);
    const key = this.keys.get(write) ?? randomName(26);
    this.keys.set(write, key);
    try {
      return await super.call(method, path, { ...sending, headers: { ...sending.headers, "idempotency-key": key } });
    } catch (error) {
      if (isInDoubt(error)) this.doubted.add(key);
      if (!this.doubted.has(key)) this.keys.delete(write);
      else if (hasCode(error, "CONNECTION")) noAnswer();
      throw error;
    }
  }
}
