import { hash } from "node:crypto";
import type { Store } from "../store.ts";
import amendScript from "./amend.lua";

/** Changes the JSON in one field of a hash, and starts again if another process changed it first. Undefined is no field. */
export async function amend<Value>(
  store: Store,
  key: "leftOver" | "sources" | "faults",
  field: string,
  change: (value: Value | undefined) => Value | undefined,
): Promise<void> {
  for (let isDone = false; !isDone; ) {
    const before = (await store.command((client) => client.hget(store.key(key), field))) ?? "";
    const after = JSON.stringify(change(before === "" ? undefined : JSON.parse(before))) ?? "";
    const input = { hash: key, field, was: hash("sha1", before) };
    isDone = after === before || (await store.write<boolean>(amendScript, input, [after])).result;
  }
}
