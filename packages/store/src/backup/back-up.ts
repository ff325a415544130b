// A backup copies every key a page at a time, so its pages are of different moments. Meanwhile scripts keep a journal of
// their writes. Played over the copy, that brings all of it to one moment: the one at which the journal was read to.
import { randomUUID } from "node:crypto";
import type { Writable } from "node:stream";
import { refusal, SECOND } from "@bayline/core";
import type { Redis } from "ioredis";
import { FORMAT, KEY_NAMES, KEYS, type KeyName } from "../keys.ts";
import { formatReached, formatRefusal } from "../migrations/formats.ts";
import type { Store } from "../store.ts";
import script from "./back-up.lua";
import { type Backup, type Command, writeLines } from "./file.ts";

/** How the queue stood at one instant. */
interface Moment {
  format: string;
  latestTime: string | false;
  orders: number;
  lastEventId: string;
  journalId: string;
}

const PAGE = 200;
const RENEW_MS = 5 * SECOND;
const SAVED_KEYS = KEY_NAMES.filter((name) => KEYS[name].restored !== "never");
/** Fields of `meta` that say what is being done to this copy of the queue, and where it is served. */
const OWN_FIELDS = ["format", "formatBefore", "restoreOf", "backups", "serviceUrl"];
const WORDS_AN_ITEM: Record<string, number> = { HSET: 2, ZADD: 2, HDEL: 1, ZREM: 1, XDEL: 1 };

function textsOf(words: Buffer[]): string[] {
  return words.map((word) => word.toString("latin1"));
}

/** One command for each field or member, so that a restore can make its steps as short as it likes. */
function itemsOf(name: string, key: KeyName, words: string[]): Command[] {
  const [size, items] = [WORDS_AN_ITEM[name] ?? words.length, [] as Command[]];
  for (let at = 0; at < words.length; at += size) items.push([name, key, ...words.slice(at, at + size)]);
  return key === "meta" ? items.filter(([, , field]) => !OWN_FIELDS.includes(field as string)) : items;
}

/**
 * An older release keeps no journal, so a backup of a queue that it may be using is sound only if nothing changed
 * meanwhile.
 */
function mayHaveUnjournaledWrites(first: Moment, last: Moment): boolean {
  const hasChanged = first.lastEventId !== last.lastEventId || first.latestTime !== last.latestTime;
  return first.format !== String(FORMAT) && hasChanged;
}

class Copier {
  readonly id: string = randomUUID();
  private renewedAt = performance.now();

  constructor(
    private readonly store: Store,
    private readonly connection: Redis,
  ) {}

  async step<Result>(verb: string): Promise<Result> {
    return (await this.store.write<Result>(script, { verb, id: this.id })).result;
  }

  async *copy(key: KeyName, first: Moment): AsyncGenerator<Command[]> {
    const { type } = KEYS[key];
    if (type === "stream") {
      for await (const page of this.entries(key, "0-0", first.lastEventId)) {
        yield page.map((words): Command => ["XADD", key, ...words]);
      }
      return;
    }
    let cursor = "0";
    do {
      const scan = type === "hash" ? "HSCAN" : "ZSCAN";
      const [next, page] = await this.read<[Buffer, Buffer[]]>(scan, key, cursor, "COUNT", PAGE);
      // A scan gives each member before its score, and ZADD takes it after.
      yield type === "hash" ? itemsOf("HSET", key, textsOf(page)) : itemsOf("ZADD", key, textsOf(page).reverse());
      cursor = String(next);
    } while (cursor !== "0");
  }

  async *changes(first: Moment, last: Moment): AsyncGenerator<Command[]> {
    const saved = new Map(SAVED_KEYS.map((name) => [this.store.key(name), name]));
    for await (const page of this.entries("journal", first.journalId, last.journalId)) {
      yield page.flatMap((entry) => {
        const [name, fullKey, ...words] = entry.slice(entry[1] === "" ? 2 : 1) as [string, string, ...string[]];
        const key = saved.get(fullKey);
        return key === undefined ? [] : itemsOf(name, key, words);
      });
    }
  }

  /** Each entry is its id, and then its words. */
  private async *entries(key: KeyName, after: string, upTo: string): AsyncGenerator<string[][]> {
    for (let from: string | undefined = after; from !== undefined; ) {
      const page: [Buffer, Buffer[]][] = await this.read("XRANGE", key, `(${from}`, upTo, "COUNT", PAGE);
      yield page.map(([id, words]) => textsOf([id, ...words]));
      from = page[PAGE - 1]?.[0].toString();
    }
  }

  /** A scan's cursor means nothing after a restart or a failover, and what was read before one may have been lost since. */
  private async read<Reply>(command: string, key: KeyName, ...words: (string | number)[]): Promise<Reply> {
    if (performance.now() - this.renewedAt > RENEW_MS) {
      await this.step("renew");
      this.renewedAt = performance.now();
    }
    return this.store.command(async (client) => {
      if (client !== this.connection) throw refusal("backupCutOff", {});
      return (await client.callBuffer(command, this.store.key(key), ...words)) as Reply;
    });
  }
}

/** Writes the whole queue to `output`, as it is at one moment during the call, in whatever format it has. */
export async function backUpQueue(store: Store, output: Writable): Promise<Backup> {
  const copier = new Copier(store, await store.command(async (client) => client, { impatient: true }));
  let backup: Backup | undefined;
  async function* pages(): AsyncGenerator<Command[] | [Backup]> {
    const first = await copier.step<Moment>("begin");
    if (!(formatReached(first.format) <= FORMAT)) throw formatRefusal(first.format);
    for (const key of SAVED_KEYS) yield* copier.copy(key, first);
    const last = await copier.step<Moment>("renew");
    const { format, orders } = last;
    backup = { id: copier.id, queue: store.settings.name, format, takenAt: new Date().toISOString(), orders };
    if (mayHaveUnjournaledWrites(first, last)) throw refusal("olderQueueChanged", {});
    yield* copier.changes(first, last);
    // Renewing fails if the journal has been ended, so this proves that it was not trimmed while it was read.
    await copier.step("renew");
    yield [backup];
  }
  async function endJournal(): Promise<void> {
    await copier.step("finish");
    while (await copier.step<boolean>("trim"));
  }
  // If the journal can't be ended now, it ends by itself, and retention deletes it.
  await writeLines(pages(), output).finally(() => endJournal().catch(() => {}));
  return backup as Backup;
}
