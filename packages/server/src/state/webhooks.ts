import { hash } from "node:crypto";
import { NotFoundError, nameKey } from "@bayline/core";
import { named, type Store } from "@bayline/store";
import type { Ledger } from "../alerts/ledger.ts";
import type { WebhookInfo } from "../webhooks/schemas.ts";
import webhooksScript from "./webhooks.lua";

export interface StoredWebhook extends WebhookInfo {
  /** Unlike the name it is never used again, so a new webhook can't inherit an old one's deliveries. */
  id: string;
  /** Stored as it is, since signing needs it. */
  secret: string;
}

/** An option that is absent has its default. */
function decodeWebhook(json: string): StoredWebhook {
  return { withOrder: false, alerts: null, ...JSON.parse(json) };
}

/** It is sent the events that follow this moment. */
export async function storeWebhook(store: Store, webhook: StoredWebhook): Promise<void> {
  await store.write(webhooksScript, {
    verb: "add",
    id: webhook.id,
    ...named(webhook.name),
    json: JSON.stringify(webhook),
  });
}

export async function deleteWebhook(store: Store, { id, name }: StoredWebhook): Promise<void> {
  await store.write(webhooksScript, { verb: "remove", id, key: nameKey(name) });
}

/** Oldest first. */
export async function readWebhooks(store: Store): Promise<StoredWebhook[]> {
  const stored = await store.command((client) => client.hvals(store.key("webhooks")));
  return stored.map(decodeWebhook).sort((one, other) => one.createdAt.localeCompare(other.createdAt));
}

export async function requireWebhook(store: Store, name: string): Promise<StoredWebhook> {
  const json = await store.command((client) => client.hget(store.key("webhooks"), nameKey(name)));
  if (json !== null) return decodeWebhook(json);
  throw new NotFoundError(`there is no webhook named ${name}: list the webhooks to see their names`, { field: "name" });
}

/** The id of the last event looked at for the webhook, or null if it is gone. */
export function readWebhookCursor(store: Store, id: string): Promise<string | null> {
  return store.command(
    async (client) =>
      (await client.hget(store.key("webhookTaken"), id)) ?? client.hget(store.key("webhookCursors"), id),
  );
}

/** Moves the cursor, unless another instance has, or a failover has lost the event `to` or one of the jobs. */
export async function advanceWebhookCursor(
  store: Store,
  move: { id: string; from: string; to: string; jobKeys: string[] },
): Promise<void> {
  await store.write(webhooksScript, { verb: "advance", ...move });
}

/** Notes that a restore must go back to the event `oldestOwed`, or else only to the cursor, unless that is no longer `from`. */
export async function settleWebhook(
  store: Store,
  standing: { id: string; from: string; oldestOwed: string | undefined },
): Promise<void> {
  await store.write(webhooksScript, { verb: "settle", ...standing });
}

/** Which alerts a webhook has sent, and the digest that is needed to replace that record. */
export async function readLedger(store: Store, id: string): Promise<{ ledger: Ledger; digest: string }> {
  const json = await store.command((client) => client.hget(store.key("alerted"), id));
  return {
    ledger: json === null ? { told: {}, overflowedAt: {} } : JSON.parse(json),
    digest: hash("sha1", json ?? ""),
  };
}

/** Stores a ledger, unless another instance has replaced the one whose digest is `was`, or a failover has lost one of the jobs. */
export async function replaceLedger(
  store: Store,
  id: string,
  was: string,
  ledger: Ledger,
  jobKeys: string[] = [],
): Promise<void> {
  const json = JSON.stringify(ledger);
  if (hash("sha1", json) !== was) await store.write(webhooksScript, { verb: "remember", id, was, jobKeys }, [json]);
}
