import { MINUTE, type Plan } from "@bayline/core";
import { useRef } from "preact/hooks";
import { type Reading, useReading, useShop } from "../context.ts";
import { patiently, type Query } from "./api.ts";

/** A plan plays the whole fleet forward, which costs too much to do at every event. */
const FRESH_MS = 10 * MINUTE;

/** Asks again when the plan has grown old, or when `occasion` changes. */
export function usePlan(query: Query, occasion: string | number): Reading<Plan> {
  const { now } = useShop().snapshot;
  // Counted from its own opening, so that a shop's phones don't all ask in the same second.
  const openedAt = useRef(now).current;
  const round = Math.floor((now - openedAt) / FRESH_MS);
  return useReading((api): Promise<Plan> => api.get("plan", query, patiently()), `${round} ${occasion}`);
}
