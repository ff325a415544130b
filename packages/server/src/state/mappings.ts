// The mapping that was last used for each layout of file, so that nobody answers the same questions twice.
import { nameKey } from "@bayline/core";
import type { MappingInput } from "@bayline/intake";
import type { Store } from "@bayline/store";
import { digestOf } from "./tokens.ts";

/** Far more layouts than a fleet has. Past it, one is forgotten for each that is remembered. */
const MOST_MAPPINGS = 500;

/** Each set of sites has mappings of its own, so that one site can't change how another's file is read. */
export function mappingIdOf(layoutKey: string, sites: readonly string[] | undefined): string {
  return digestOf(JSON.stringify([sites?.map(nameKey).sort() ?? null, layoutKey]));
}

export async function recallMapping(store: Store, id: string): Promise<MappingInput | undefined> {
  const json = await store.command((client) => client.hget(store.key("mappings"), id));
  return json === null ? undefined : JSON.parse(json);
}

/** A `*` was said of the values in one file. Remembered, it stands only for those, so that any other is asked about. */
export function limitWildcards(mapping: MappingInput, met: MappingInput["met"] = mapping.met): MappingInput {
  const settings = (["bands", "statuses"] as const).filter((setting) => mapping[setting]?.["*"] !== undefined);
  if (settings.length === 0) return mapping;
  return { ...mapping, met: Object.fromEntries(settings.map((setting) => [setting, met?.[setting] ?? []])) };
}

/** Of `fixed`, only the band is kept. The next file with these columns is likely another truck's, or another shop's. */
export async function rememberMapping(store: Store, id: string, { fixed, ...mapping }: MappingInput): Promise<void> {
  const key = store.key("mappings");
  const kept =
    fixed?.severityBand === undefined ? mapping : { ...mapping, fixed: { severityBand: fixed.severityBand } };
  await store.command(async (client) => {
    if ((await client.hlen(key)) >= MOST_MAPPINGS) await client.hdel(key, (await client.hrandfield(key)) as string);
    await client.hset(key, id, JSON.stringify(kept));
  });
}
