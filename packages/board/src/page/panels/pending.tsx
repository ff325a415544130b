import type { VNode } from "preact";
import type { Reading } from "../context.ts";
import { ErrorLine } from "../parts/text.tsx";

/** Says that a read is on its way, or why it failed. */
export function Pending({ reading: { value, error } }: { reading: Reading<unknown> }): VNode | null {
  if (error === undefined) return value === undefined ? <p class="quiet">Loading…</p> : null;
  return <ErrorLine text={error} />;
}
