import {
  type CauseOptions,
  causeSchema,
  compareOrders,
  type DutyOptions,
  dutySchemas,
  type Interruption,
  isAmong,
  type Mechanic,
  type MechanicInput,
  mechanicSchema,
  nameKey,
  nameSchema,
  namesSchema,
  type Order,
  parse,
  type RosterChange,
} from "@bayline/core";
import {
  addMechanic,
  type Cause,
  changeDuty,
  type Page,
  PROCESS_NAME,
  type Queue,
  readMechanics,
  type Store,
  storeOf,
} from "@bayline/store";
import { z } from "zod";
import { importMechanics, type RosterImport } from "./import.ts";
import { findInterruptions, isInterruptible } from "./interruption.ts";

/** How many waiting criticals are looked at for swaps: at each site, and in all. */
const MOST_CRITICALS = { atSite: 200, inAll: 5000 };
const scopeSchema = z.strictObject({ sites: namesSchema.optional() });

function causeOf(options: CauseOptions): Cause {
  const { by, reason } = parse(causeSchema, options, "the options");
  return { by: by ?? PROCESS_NAME, reason };
}

/** The mechanics whom an `Assigner` gives work to. */
export class Roster {
  private readonly store: Store;

  constructor(private readonly queue: Queue) {
    this.store = storeOf(queue);
  }

  /** Adds a mechanic, on duty or on their shift. A known name has its entry replaced, and keeps its time off and each job that it still fits. */
  async add(mechanic: MechanicInput, options: CauseOptions = {}): Promise<RosterChange> {
    return addMechanic(this.store, parse(mechanicSchema, mechanic, "a mechanic"), causeOf(options));
  }

  /** Adds or corrects many. Nobody is removed or put back on duty, and an entry that is unchanged writes no event. */
  async import(mechanics: readonly MechanicInput[], options: CauseOptions = {}): Promise<RosterImport> {
    return importMechanics(this.store, mechanics, causeOf(options));
  }

  /** Outside the mechanic's shift this is overtime, for 4 hours unless `until` says otherwise. */
  on(name: string, options: DutyOptions = {}): Promise<RosterChange> {
    return this.change("on", name, options);
  }

  /**
   * Skips the present shift or, outside one, the next; or lasts `until` a time. Unstarted work and criticals go back to their
   * old places. Started routine work stays, unless the mechanic is next due more than a day later.
   */
  off(name: string, options: DutyOptions = {}): Promise<RosterChange> {
    return this.change("off", name, options);
  }

  /** Unlike `on`, it gives no overtime: outside their shift, the mechanic stays off until that begins. */
  async endTimeOff(name: string, options: CauseOptions = {}): Promise<RosterChange> {
    return changeDuty(this.store, "back", parse(nameSchema, name, "name"), causeOf(options));
  }

  /** All the mechanic's work goes back to its old place. */
  async remove(name: string, options: CauseOptions = {}): Promise<RosterChange> {
    return changeDuty(this.store, "remove", parse(nameSchema, name, "name"), causeOf(options));
  }

  /** Every mechanic, by site and name, with their jobs. */
  list(): Promise<Mechanic[]> {
    return readMechanics(this.store);
  }

  /** Waiting criticals for which nobody is free, each with the routine job that is best interrupted for it. `sites` keeps to their mechanics' jobs. */
  async interruptions(options: { sites?: readonly string[] | undefined } = {}): Promise<Interruption[]> {
    const { sites } = parse(scopeSchema, options, "the options");
    const roster = await this.list();
    const among = roster.filter((mechanic) => isInterruptible(mechanic) && isAmong(mechanic.site, sites));
    if (among.length === 0) return [];
    const criticals = await this.firstCriticalsAt([...new Set(among.map(({ site }) => nameKey(site)))]);
    return findInterruptions(this.store, criticals, { roster, among });
  }

  /** A site has far fewer mechanics to interrupt than this reads, however many criticals wait there. */
  private async firstCriticalsAt(sites: string[]): Promise<Order[]> {
    const read = (at: string[]): Promise<Page> =>
      this.queue.page({ bands: ["critical"], sites: at, limit: MOST_CRITICALS.atSite });
    const together = await read(sites);
    if (together.next === null) return together.orders;
    const apart = (await Promise.all(sites.map((site) => read([site])))).flatMap(({ orders }) => orders);
    return [...new Map(apart.map((order) => [order.orderId, order])).values()]
      .sort(compareOrders)
      .slice(0, MOST_CRITICALS.inAll);
  }

  private async change(verb: "on" | "off", name: string, options: DutyOptions): Promise<RosterChange> {
    const { until, by = PROCESS_NAME, reason } = parse(dutySchemas[this.store.clock], options, "the options");
    return changeDuty(this.store, verb, parse(nameSchema, name, "name"), { by, reason, until: until ?? undefined });
  }
}
