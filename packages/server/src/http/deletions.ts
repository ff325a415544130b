import { deletedFrom, type Selection } from "@bayline/insight";
import type { Call } from "./route.ts";

/** Adds a header to an answer from which retention may have deleted something. */
export async function tellOfDeletions({ queue, reply }: Call, selection: Selection, events?: boolean): Promise<void> {
  const upTo = await deletedFrom(queue, selection, { events });
  if (upTo !== null) reply.header("bayline-deleted-up-to", upTo);
}
