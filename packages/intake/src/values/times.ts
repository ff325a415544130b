import { HOUR, machineZone } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import { type Cell, textOf } from "../formats/table.ts";
import { type DateOrder, readWritten } from "./dates.ts";
import { badValue, isNothing, valueKey } from "./values.ts";
import { Zone } from "./zone.ts";

/** Reads one file's times. */
export class Times {
  readonly zone: Zone;
  readonly #siteZones: Map<string, Zone>;
  readonly #dateOrder: DateOrder | undefined;
  readonly #repeatedHour: Mapping["repeatedHour"];

  constructor(mapping: Mapping, dateOrder: DateOrder | undefined) {
    this.zone = new Zone(mapping.timezone ?? machineZone());
    this.#siteZones = new Map(
      Object.entries(mapping.timezones ?? {}).map(([site, name]) => [valueKey(site), new Zone(name)]),
    );
    this.#dateOrder = dateOrder;
    this.#repeatedHour = mapping.repeatedHour;
  }

  /** Undefined for an empty cell. The row's `sites` choose the zone. */
  read(field: string, cell: Cell, sites: unknown[] = []): Date | undefined {
    if (isNothing(cell)) return undefined;
    const written = readWritten(textOf(cell));
    if (!written) {
      const hint = /^\d{10}$/.test(textOf(cell))
        ? "epoch time must be in milliseconds"
        : "write it as 2026-03-01 14:30";
      throw badValue(field, cell, `is not a date or time: ${hint}`);
    }
    const { day: days, clock, offset } = written;
    const order = this.#dateOrder;
    const day = typeof days === "number" ? days : order ? days[order] : (days.MDY ?? days.DMY);
    if (day === undefined) throw badValue(field, cell, `is not a date in the order ${order ?? "MDY or DMY"}`);
    if (clock !== undefined && offset !== undefined) return new Date(day + clock - offset);
    const zone = this.#zoneOf(field, cell, sites);
    // Work that is due on a day is not late until that day ends.
    if (clock === undefined) return new Date(field === "slaDeadline" ? zone.endOfDay(day) : zone.startOfDay(day));

    const [earlier, later] = zone.instants(day + clock);
    // A closing time that is an hour out harms nothing, where a bad row would leave a finished job open.
    if (field === "closedAt" && earlier === undefined)
      return new Date(zone.instants(day + clock + HOUR)[0] ?? day + clock);
    if (earlier === undefined) {
      throw badValue(
        field,
        cell,
        `never came in ${zone.name}, as the clocks went forward: correct it, or add its offset`,
      );
    }
    if (later !== undefined && !this.#repeatedHour && field !== "closedAt") {
      throw badValue(field, cell, `came twice in ${zone.name}, as the clocks went back`, "repeatedHour");
    }
    return new Date(this.#repeatedHour === "later" ? (later ?? earlier) : earlier);
  }

  #zoneOf(field: string, cell: Cell, sites: unknown[]): Zone {
    if (this.#siteZones.size === 0) return this.zone;
    const [zone = this.zone, ...others] = sites.map((site) => this.#siteZones.get(valueKey(site)) ?? this.zone);
    const other = others.find(({ name }) => name !== zone.name);
    if (other)
      throw badValue(field, cell, `could be in ${zone.name} or ${other.name}, as the row's sites are: add its offset`);
    return zone;
  }
}
