// Makes any write safe to repeat under an Idempotency-Key.
import { randomUUID } from "node:crypto";
import { parse, refusal, textSchema } from "@bayline/core";
import type { CallContext, Store } from "@bayline/store";
import type { FastifyRequest } from "fastify";
import answersScript from "../state/answers.lua";
import { digestOf } from "../state/tokens.ts";
import { type Answer, Problem, problemOf } from "./problem.ts";

const HEADER = "Idempotency-Key";
const keySchema = textSchema.min(1, "must not be empty").max(255, "must be at most 255 characters").optional();
/** A longer answer would stall Redis. Its repeat is put together again from the replies to its writes. */
const LONGEST_KEPT = 2 ** 20;

/** What names the request's key in Redis, if it has one. Another owner's key is another key. */
export function keyIdOf({ method, headers }: FastifyRequest, owner: string): string | undefined {
  const key = method === "GET" || method === "HEAD" ? undefined : parse(keySchema, headers["idempotency-key"], HEADER);
  return key && digestOf(JSON.stringify([owner, key]));
}

/** Takes the key for a request, and keeps `answer` unless there is one already. Null if another request has the key. */
async function useKey(
  store: Store,
  use: { id: string; fingerprint: string; forget?: true },
  answer?: Answer,
): Promise<{ usedAt: string; kept: Answer | undefined } | null> {
  const texts = answer ? [`${answer.status}${answer.json}`] : [];
  const { result, attachments } = await store.write<false | { usedAt: string }>(answersScript, use, texts);
  const [text] = attachments;
  if (result === false) return null;
  return { ...result, kept: text ? { status: Number(text.slice(0, 3)), json: text.slice(3) } : undefined };
}

/**
 * Gives every repeat of a request its first answer. A repeat that finds none, because the first try is still running or
 * its instance has died, runs too, and the store then replays the writes that were already made.
 */
export async function answerOnce(
  store: Store,
  use: { id: string; fingerprint: string },
  run: (idempotency: CallContext["idempotency"]) => Promise<Answer & { foundNothing?: boolean }>,
): Promise<Answer> {
  const found = await useKey(store, use);
  if (found === null) {
    throw new Problem("CONFLICT", `this ${HEADER} was used for another request: give each request its own`, HEADER);
  }
  if (found.kept) return found.kept;
  const idempotency = { key: `${use.id}:${found.usedAt}`, writes: 0 };
  const answer = await run(idempotency);
  if (answer.status >= 500 || answer.json.length > LONGEST_KEPT) return answer;
  // Such an answer settles nothing, and must not hide that of another try that did write.
  const didNothing = idempotency.writes === 0 && (answer.status >= 400 || answer.foundNothing);
  // The write stands whether or not its answer could be kept.
  const after = await useKey(store, use, didNothing ? undefined : answer).catch(() => null);
  return after?.kept ?? answer;
}

/** For a request whose answer holds a secret, which Redis must not keep. Its repeat is refused. */
export async function refuseRepeats<Result>(
  store: Store,
  id: string | undefined,
  run: () => Promise<Result>,
): Promise<Result> {
  if (id === undefined) return run();
  const use = { id, fingerprint: randomUUID() };
  if ((await useKey(store, use)) === null) throw refusal("secretNotKept", {});
  try {
    return await run();
  } catch (error) {
    if (problemOf(error).code !== "OUTCOME_UNKNOWN") await useKey(store, { ...use, forget: true }).catch(() => {});
    throw error;
  }
}
