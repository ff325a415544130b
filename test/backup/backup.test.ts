import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { PassThrough } from "node:stream";
import { gunzipSync, gzipSync } from "node:zlib";
import { connect, Scheduler } from "bayline";
import { expect, test, vi } from "vitest";
import { noteServiceUrl, sampleBacklog, signInLink } from "../../packages/server/src/index.ts";
import { remember } from "../../packages/server/src/state/mappings.ts";
import { createToken } from "../../packages/server/src/state/tokens.ts";
import { backUpQueue, FORMAT, storeOf } from "../../packages/store/src/index.ts";
import format2Script from "../../packages/store/src/migrations/format-2.lua";
import { failureOf } from "../faults/kit.ts";
import { writeEverything } from "../faults/writes.ts";
import { addReleasedUser } from "../format/released-acl.ts";
import { loadSample, QUEUE_NAME } from "../format/samples.ts";
import { checkAgreement } from "../support/agreement.ts";
import { afterUse, idsOf, openQueue, order, startRedis } from "../support/index.ts";
import { backUpToFile, contentsOf, openStore, restore } from "./kit.ts";

async function openShop(ids = ["RO-1"]) {
  const server = await startRedis();
  const shop = await openQueue({ redis: server.url, queue: QUEUE_NAME });
  await shop.producer.enqueueMany(ids.map((id) => order(id, "minor")));
  return { ...shop, server, redis: server.client(), store: openStore(server.url, QUEUE_NAME) };
}

/** Does something just before the store's nth call of a method. */
function interpose(store, method: "command" | "write", nth: number, work: () => Promise<unknown>) {
  const original = store[method].bind(store);
  let calls = 0;
  store[method] = async (...args) => {
    if (++calls === nth) await work();
    return original(...args);
  };
}

const many = (count) => Array.from({ length: count }, (_, index) => `old-${index}`);

test.each([2, 7, 12, 30])(
  "a backup is the queue at one moment, byte for byte, though every kind of write and retention come before its read %i",
  async (nth) => {
    const shop = await openShop(many(250));
    await Promise.all(many(250).map((id) => shop.producer.complete(id)));
    const store = openStore(await addReleasedUser(shop.server, "application"), QUEUE_NAME);
    interpose(store, "command", nth, () => writeEverything(shop, (_name, write) => write()));

    await restore(openStore(shop.server.url, "copy"), await backUpToFile(store));
    expect(await shop.queue.get("old-0")).toBeNull();
    expect(await contentsOf(shop.redis, "copy")).toEqual(await contentsOf(shop.redis, QUEUE_NAME));
    expect(await shop.redis.xlen(store.key("journal"))).toBe(0);
  },
);

test.each([...Array.from({ length: FORMAT }, (_, index) => String(index + 1)), "1-to-2"])(
  "the application's user backs up and restores a queue in format %s as it is, and the copy then opens",
  async (format) => {
    const [from, to] = await Promise.all([startRedis(), startRedis()]);
    await loadSample(from.client(), Number.parseInt(format, 10));
    // Bytes that are not UTF-8, as `defects` has between two ids.
    await from.client().hset(`bayline:{${QUEUE_NAME}}:mappings`, "bytes", Buffer.from([0, 10, 0xc2, 0xff, 0x85]));
    const store = openStore(await addReleasedUser(from, "application"), QUEUE_NAME);
    if (format === "1-to-2") await store.write(format2Script, { migrating: true });
    const url = await addReleasedUser(to, "application");

    const backup = await restore(openStore(url, QUEUE_NAME), await backUpToFile(store), { keepSignIns: true });
    expect(backup).toMatchObject({ format, queue: QUEUE_NAME });
    expect(await contentsOf(to.client(), QUEUE_NAME)).toEqual(await contentsOf(from.client(), QUEUE_NAME));
    const queue = await connect({ redis: url, queue: QUEUE_NAME });
    afterUse(() => queue.close());
    expect(await checkAgreement(queue)).toEqual([]);
  },
);

test("a backup fails if an older release writes meanwhile, or its connection is replaced, or there is no queue", async () => {
  const server = await startRedis();
  const redis = server.client();
  const refusalWhen = async (work) => {
    const store = openStore(server.url, QUEUE_NAME);
    interpose(store, "command", 5, work);
    return (await failureOf(backUpToFile(store))).refusal?.name;
  };
  expect(await refusalWhen(async () => {})).toBe("nothingToBackUp");
  expect(await redis.dbsize()).toBe(0);
  await loadSample(redis, 2);
  expect(await refusalWhen(() => redis.xadd(`bayline:{${QUEUE_NAME}}:events`, "*", "type", "noted"))).toBe(
    "olderQueueChanged",
  );
  expect(await refusalWhen(() => redis.client("KILL", "TYPE", "normal"))).toBe("backupCutOff");
});

test.each([
  ["has died", 1],
  ["died before the clock stepped back", 9_000_000_000],
])(
  "the journal of a backup that %s stops growing, retention deletes it, and that backup can't finish",
  async (_, diesAt) => {
    const { store, redis, producer, queue } = await openShop();
    const journal = () => redis.xlen(store.key("journal"));
    interpose(store, "command", 5, async () => {
      await producer.enqueue(order("RO-2", "minor"));
      await new Scheduler(queue).prune();
      const length = await journal();
      expect(length).toBeGreaterThan(0);
      await redis.hset(
        store.key("meta"),
        "backups",
        (await redis.hget(store.key("meta"), "backups")).replace(/:\d+/, `:${diesAt}`),
      );
      await producer.enqueue(order("RO-3", "minor"));
      expect(await journal()).toBe(length);
      await new Scheduler(queue).prune();
      expect(await journal()).toBe(0);
    });
    expect((await failureOf(backUpToFile(store))).refusal?.name).toBe("backupCutOff");
  },
);

test("a mapping and a sample of the backlog are in a backup, though they came after their keys were copied", async () => {
  const { store, server, redis, queue } = await openShop();
  // Its second write fixes the backup's moment.
  interpose(store, "write", 2, async () => {
    await remember(storeOf(queue), { layoutKey: "id,truck", source: "fleet", sites: undefined }, { dateOrder: "dmy" });
    await sampleBacklog(queue);
  });
  await restore(openStore(server.url, "copy"), await backUpToFile(store));
  const contents = await contentsOf(redis, QUEUE_NAME);
  expect([contents.mappings.length, contents.trends.length]).toEqual([2, 3]);
  expect(await contentsOf(redis, "copy")).toEqual(contents);
});

/** The product's files that match, each with its text. */
function sources(pattern: RegExp): [file: string, text: string][] {
  const folders = readdirSync("packages").map((name) => `packages/${name}/src`);
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`),
  );
  return files.filter((file) => pattern.test(file)).map((file) => [file, readFileSync(file, "utf8")]);
}

/** Redis's commands that write, of those that the pattern finds in the files. */
async function writesIn(files: [string, string][], word: RegExp): Promise<string[]> {
  const words = new Set(files.flatMap(([, text]) => text.match(word) ?? []));
  const redis = (await startRedis()).client();
  const commands = (await redis.call("COMMAND", "INFO", ...words)) as [string, number, string[]][];
  return commands
    .filter((command) => command?.[2].includes("write"))
    .map(([name]) => name)
    .sort();
}

test("scripts write only with commands that the journal notes", async () => {
  const writes = await writesIn(sources(/(?<!restore)\.lua$/), /(?<=')[A-Z]{3,}(?=')/g);
  expect(writes).toEqual(["hdel", "hset", "hsetnx", "xadd", "xdel", "zadd", "zrem"]);
});

test("nothing but a backup and a restore writes around the journal", async () => {
  const unjournaled = sources(/\.lua$/).filter(
    ([, text]) => /^#!lua(?!.*no-writes)/.test(text) && !/^return (write|migrate)\(/m.test(text),
  );
  expect(unjournaled.map(([file]) => basename(file))).toEqual(["back-up.lua", "restore.lua"]);
  // `testQueue` deletes its queue when a test ends.
  expect(await writesIn(sources(/(?<!\.test)\.ts$/), /(?<=\bclient\s*\.)[a-z]+/g)).toEqual(["unlink"]);
});

test("one backup that ends takes nothing from another that is under way", async () => {
  const { store, server, redis, producer, queue } = await openShop();
  interpose(store, "command", 10, async () => {
    await producer.enqueue(order("RO-2", "minor"));
    await backUpToFile(storeOf(queue));
    await producer.complete("RO-1");
  });
  await restore(openStore(server.url, "copy"), await backUpToFile(store));
  expect(await contentsOf(redis, "copy")).toEqual(await contentsOf(redis, QUEUE_NAME));
});

test("a backup whose reader hangs up ends, and leaves no journal running", async () => {
  const { store, redis } = await openShop(many(500));
  const output = new PassThrough({ highWaterMark: 1 });
  interpose(store, "command", 5, async () => output.destroy());
  await expect(backUpQueue(store, output)).rejects.toThrow(/premature close/i);
  expect(await redis.hget(store.key("meta"), "backups")).toBeNull();
});

test("sign-ins come back only when asked for", async () => {
  const { store, server, redis, queue } = await openShop();
  await createToken(queue, { name: "foreman", role: "shop" });
  const file = await backUpToFile(store);
  await restore(openStore(server.url, "without"), file);
  await restore(openStore(server.url, "with"), file, { keepSignIns: true });
  expect(await contentsOf(redis, "without")).not.toHaveProperty("tokens");
  expect((await contentsOf(redis, "with")).tokens).toHaveLength(1);
});

test("after a restore, links lead to where that queue is served, and not to where the backup was taken", async () => {
  const { store, server, queue } = await openShop();
  await noteServiceUrl(queue, "https://old.example");
  const file = await backUpToFile(store);
  await noteServiceUrl(queue, "https://new.example");
  await restore(store, file, { beforeReplacing: async () => {} });
  expect(await signInLink(queue, {})).toContain("https://new.example/#code=");

  await restore(openStore(server.url, "trial"), file);
  const trial = await connect({ redis: server.url, queue: "trial" });
  afterUse(() => trial.close());
  await expect(signInLink(trial, {})).rejects.toThrow("has never been served");
});

test("a restore loads what it checked, though the file is gone by then", async () => {
  const { store, queue, producer } = await openShop();
  const file = await backUpToFile(store);
  await producer.enqueue(order("RO-2", "minor"));
  await restore(store, file, { beforeReplacing: async () => writeFileSync(file, "") });
  expect(idsOf(await queue.list())).toEqual(["RO-1"]);
});

test("a restore whose last step Redis has lost does not open the queue, and can be run again", async () => {
  const { store, server, redis } = await openShop();
  const [file, copy] = [await backUpToFile(store), openStore(server.url, "copy")];
  const beforeUse = () =>
    Promise.all([redis.del(copy.key("records"), copy.key("events")), redis.hset(copy.key("meta"), "restoredLines", 0)]);
  await expect(restore(copy, file, { beforeUse })).rejects.toThrow("run the restore again");
  await expect(connect({ redis: server.url, queue: "copy" })).rejects.toThrow(/a restore .* has not finished/);
  await restore(copy, file);
  expect(await contentsOf(redis, "copy")).toEqual(await contentsOf(redis, QUEUE_NAME));
});

test("a file that is cut, damaged, missing, too new or no backup is refused before anything is touched", async () => {
  const { store, redis } = await openShop(many(500));
  const file = await backUpToFile(store);
  const [whole, before] = [readFileSync(file), await contentsOf(redis, QUEUE_NAME)];
  const flipped = (at) => whole.map((byte, index) => (index === at ? byte ^ 4 : byte));
  const replace = (name) => restore(store, name, { beforeReplacing: async () => {} });
  const cuts = [0, 5, whole.length >> 1, whole.length - 1].map((length) => whole.subarray(0, length));
  for (const bytes of [...cuts, flipped(whole.length >> 1), flipped(whole.length - 6), "orderId,vehicle\n"]) {
    writeFileSync(file, bytes);
    await expect(replace(file)).rejects.toThrow(/is cut short or damaged|is not a Bayline backup/);
  }
  const text = gunzipSync(whole).toString("latin1");
  for (const [known, later] of [
    ['"HSET","records"', '"HSET","parts"'],
    ['"HSET","records"', '"SADD","records"'],
    [`"format":"${FORMAT}"`, `"format":"${FORMAT + 1}"`],
  ]) {
    writeFileSync(file, gzipSync(Buffer.from(text.replace(known, later), "latin1")));
    await expect(replace(file)).rejects.toThrow("is from a later release");
  }
  await expect(replace(`${file}.gone`)).rejects.toThrow(/could not be read .*no such file/);
  expect(await contentsOf(redis, QUEUE_NAME)).toEqual(before);
});

test("a restore that is cut short leaves a queue that nothing can use, and the application's user can finish it", async () => {
  const { store, server, redis } = await openShop(many(1000));
  const [file, contents] = [await backUpToFile(store), await contentsOf(redis, QUEUE_NAME)];
  await redis.flushall();
  const url = await addReleasedUser(server, "application");
  const dying = openStore(url, QUEUE_NAME);
  interpose(dying, "write", 5, () => Promise.reject(new Error("killed")));
  await expect(restore(dying, file)).rejects.toThrow("killed");
  expect(await redis.hlen(store.key("status"))).toBeGreaterThan(0);
  await expect(connect({ redis: url, queue: QUEUE_NAME })).rejects.toThrow(/a restore .* has not finished/);

  await restore(openStore(url, QUEUE_NAME), file);
  expect(await contentsOf(redis, QUEUE_NAME)).toEqual(contents);
});

test("a restore that is interrupted while it backs the old queue up leaves that one in use, without waiting", async () => {
  const { store, queue, producer } = await openShop();
  const [file, stop, onUnfinished] = [await backUpToFile(store), new AbortController(), vi.fn()];
  const beforeReplacing = () => new Promise(() => setImmediate(() => stop.abort(new Error("interrupted"))));
  await expect(restore(store, file, { beforeReplacing, signal: stop.signal, onUnfinished })).rejects.toThrow(
    "interrupted",
  );
  await producer.enqueue(order("RO-2", "minor"));
  expect(idsOf(await queue.list())).toEqual(["RO-1", "RO-2"]);
  expect(onUnfinished).not.toHaveBeenCalled();
});

test("a queue in use is replaced only when asked, and only once it has been stopped and backed up", async () => {
  const { store, server, queue, producer } = await openShop();
  const file = await backUpToFile(store);
  await producer.enqueue(order("RO-2", "minor"));
  const application = openStore(await addReleasedUser(server, "application"), QUEUE_NAME);

  await expect(restore(store, file)).rejects.toThrow(/not empty/);
  await expect(restore(application, file, { beforeReplacing: async () => {} })).rejects.toThrow(/add \+unlink/);
  await expect(restore(store, file, { beforeReplacing: () => Promise.reject(new Error("no room")) })).rejects.toThrow(
    "no room",
  );
  await producer.enqueue(order("RO-3", "minor"));

  let saved: string;
  await restore(store, file, {
    async beforeReplacing() {
      await expect(producer.enqueue(order("RO-4", "minor"))).rejects.toThrow(/a restore/);
      saved = await backUpToFile(store);
    },
  });
  expect(idsOf(await queue.list())).toEqual(["RO-1"]);
  await restore(store, saved, { beforeReplacing: async () => {} });
  expect(idsOf(await queue.list())).toEqual(["RO-1", "RO-2", "RO-3"]);
  expect(await checkAgreement(queue)).toEqual([]);
});
