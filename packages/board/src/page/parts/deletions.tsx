import { deletionInWords } from "@bayline/core";
import type { QueueInfo } from "@bayline/store";
import type { VNode } from "preact";
import { useReading, useShop } from "../context.ts";
import { dateAndTime } from "../words.ts";

/** Goes under closed orders, since "none on record" must not be taken for "none was done". */
export function DeletionNote(): VNode | null {
  const { background, now } = useShop().snapshot;
  const upTo = useReading((api): Promise<QueueInfo> => api.get("info"), background).value?.deletedUpTo;
  return upTo ? <p>{deletionInWords(dateAndTime(upTo, now))}</p> : null;
}
