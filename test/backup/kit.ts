import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import type { Redis } from "ioredis";
import { backUpQueue, restoreQueue, Store, settingsOf } from "../../packages/store/src/index.ts";
import { afterUse, scratchDir } from "../support/index.ts";

export function openStore(redis: string, queue: string): Store {
  const store = new Store(settingsOf({ redis, queue }));
  afterUse(() => store.close());
  return store;
}

export async function backUpToFile(store: Store): Promise<string> {
  const file = join(scratchDir(), "queue.backup");
  const output = createWriteStream(file);
  await backUpQueue(store, output).finally(() => finished(output.end()));
  return file;
}

export function restore(store: Store, file: string, options = {}) {
  return restoreQueue(store, file, { beforeUse: async () => {}, ...options });
}

/** Every byte that a queue has on a server, but for what is no record of it. It finds the keys without `keys.ts`. */
export async function contentsOf(redis: Redis, queue: string): Promise<Record<string, string[]>> {
  const contents = {};
  const prefix = `bayline:{${queue}}:`;
  const texts = (words) => [words].flat(2).map((word) => word.toString("latin1"));
  for (const key of await redis.keys(`${prefix}*`)) {
    const name = key.slice(prefix.length);
    if (/^((requests|journal|webhookTaken|alerted)$|bull:)/.test(name)) continue;
    const type = await redis.type(key);
    if (type === "stream") contents[name] = (await redis.xrangeBuffer(key, "-", "+")).map(texts);
    else if (type === "zset") contents[name] = texts(await redis.zrangeBuffer(key, 0, "-1", "WITHSCORES"));
    else {
      const fields = (await redis.hkeysBuffer(key)).filter((field) => String(field) !== "restoreOf");
      const values = await redis.hmgetBuffer(key, ...fields);
      contents[name] = fields.map((field, index) => texts([field, values[index]])).sort();
    }
  }
  return contents;
}
