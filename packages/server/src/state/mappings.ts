// The mapping that was last used for each layout of file and each source, so that nobody answers the same questions twice.
import { nameKey } from "@bayline/core";
import type { MappingInput } from "@bayline/intake";
import type { Store } from "@bayline/store";
import mappingsScript from "./mappings.lua";
import { digestOf } from "./tokens.ts";

/** Each set of sites has mappings of its own, so that one site can't change how another's file is read. */
function idOf(key: string, sites: readonly string[] | undefined): string {
  return digestOf(JSON.stringify([sites?.map(nameKey).sort() ?? null, key]));
}

/** What a file is known by. */
export interface FileKind {
  layoutKey: string | undefined;
  source: string | undefined;
  /** The caller's. */
  sites: readonly string[] | undefined;
}

function idsOf({ layoutKey, source, sites }: FileKind): Record<"layout" | "source", string | undefined> {
  return { layout: layoutKey && idOf(layoutKey, sites), source: source && idOf(`source ${nameKey(source)}`, sites) };
}

async function read(store: Store, id: string | undefined): Promise<(MappingInput & { source?: string }) | undefined> {
  const json = id && (await store.command((client) => client.hget(store.key("mappings"), id)));
  return json ? JSON.parse(json) : undefined;
}

/** The mapping and source of the last file with these columns; or else what holds of this source's last file. */
export async function recall(
  store: Store,
  kind: FileKind,
): Promise<{ mapping: MappingInput; source?: string } | undefined> {
  const ids = idsOf(kind);
  const found = (await read(store, ids.layout)) ?? (await read(store, ids.source));
  if (found === undefined) return undefined;
  const { source, ...mapping } = found;
  if (mapping.fixed?.sites && kind.source && nameKey(kind.source) !== nameKey(source ?? "")) delete mapping.fixed.sites;
  return { mapping: limitWildcards(mapping), source };
}

/** A `*` was said of the values in one file. Remembered, it stands only for those, so that any other is asked about. */
export function limitWildcards(mapping: MappingInput, met: MappingInput["met"] = mapping.met): MappingInput {
  const settings = (["bands", "statuses"] as const).filter((setting) => mapping[setting]?.["*"] !== undefined);
  if (settings.length === 0) return mapping;
  return { ...mapping, met: Object.fromEntries(settings.map((setting) => [setting, met?.[setting] ?? []])) };
}

/** The answers that still hold when a source's columns change. "No column has this field" is dropped, since a new column may. */
function forOtherColumns(mapping: MappingInput): MappingInput {
  const { columns = {}, had, bands, statuses, yesNo, met, timezone, timezones, dateOrder, repeatedHour } = mapping;
  const named = Object.fromEntries(Object.entries(columns).filter(([, column]) => column !== null));
  return { columns: named, had, bands, statuses, yesNo, met, timezone, timezones, dateOrder, repeatedHour };
}

/** Of `fixed`, only the band and a source's site are kept. The next file with these columns may be another truck's. */
export async function remember(store: Store, kind: FileKind, { fixed, ...mapping }: MappingInput): Promise<void> {
  const ids = idsOf(kind);
  const lasting = Object.entries(fixed ?? {}).filter(
    ([field]) => field === "severityBand" || (field === "sites" && kind.source),
  );
  const kept = lasting.length === 0 ? mapping : { ...mapping, fixed: Object.fromEntries(lasting) };
  const entries = [
    { id: ids.layout, mapping: { ...kept, source: kind.source } },
    { id: ids.source, mapping: forOtherColumns(mapping) },
  ].filter(({ id }) => id !== undefined);
  const texts = entries.map((entry) => JSON.stringify(entry.mapping));
  await store.write(mappingsScript, { ids: entries.map(({ id }) => id) }, texts);
}
