import { isDeepStrictEqual } from "node:util";
import {
  LIMITS,
  LimitError,
  type MechanicInput,
  mechanicSchema,
  nameKey,
  type Order,
  parse,
  requireDistinct,
} from "@bayline/core";
import { addMechanic, type Cause, readRoster, type Store } from "@bayline/store";
import { z } from "zod";

/** What an import did, by name. */
export interface RosterImport {
  added: string[];
  corrected: string[];
  unchanged: string[];
  /** Those on the roster who were not given. They stay. */
  notGiven: string[];
  /** Jobs that went back to the queue, since a correction left their mechanic unfit for them or off duty. */
  released: Order[];
}

const importSchema = z.object({ mechanics: z.array(mechanicSchema, "must be a list") });

/** It checks every entry before it writes the first. An import that is cut short is finished by running it again. */
export async function importMechanics(
  store: Store,
  given: readonly MechanicInput[],
  cause: Cause,
): Promise<RosterImport> {
  const { mechanics } = parse(importSchema, { mechanics: given }, "a mechanic");
  requireDistinct(mechanics);
  const others = new Map((await readRoster(store)).map((known) => [nameKey(known.name), known]));
  const size = others.size + mechanics.filter(({ name }) => !others.has(nameKey(name))).length;
  if (size > LIMITS.mechanics) {
    throw new LimitError(`that makes ${size} mechanics, and a roster holds ${LIMITS.mechanics}: remove some first`);
  }
  const result: RosterImport = { added: [], corrected: [], unchanged: [], notGiven: [], released: [] };
  const zonesSent = new Set<string>();
  for (const mechanic of mechanics) {
    const known = others.get(nameKey(mechanic.name));
    others.delete(nameKey(mechanic.name));
    if (isDeepStrictEqual(known, mechanic)) result.unchanged.push(mechanic.name);
    else {
      const { released } = await addMechanic(store, mechanic, { ...cause, zonesSent });
      result[known ? "corrected" : "added"].push(mechanic.name);
      result.released.push(...released);
    }
  }
  return { ...result, notGiven: Array.from(others.values(), ({ name }) => name).sort() };
}
