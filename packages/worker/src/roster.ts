import {
  type CauseOptions,
  causeSchema,
  findInterruptions,
  type Interruption,
  type Mechanic,
  type MechanicInput,
  mechanicSchema,
  nameSchema,
  parse,
  type RosterChange,
} from "@bayline/core";
import {
  addMechanic,
  type Cause,
  changeDuty,
  PROCESS_NAME,
  type Queue,
  readMechanics,
  type Store,
  storeOf,
} from "@bayline/store";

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

  /** Adds a mechanic, on duty. A known name has its entry replaced, and loses any job that it no longer fits. */
  async add(mechanic: MechanicInput, options: CauseOptions = {}): Promise<RosterChange> {
    return addMechanic(this.store, parse(mechanicSchema, mechanic, "a mechanic"), causeOf(options));
  }

  on(name: string, options: CauseOptions = {}): Promise<RosterChange> {
    return this.change("on", name, options);
  }

  /** Unstarted work and criticals go back to their old places. Started routine work stays, flagged. */
  off(name: string, options: CauseOptions = {}): Promise<RosterChange> {
    return this.change("off", name, options);
  }

  /** All the mechanic's work goes back to its old place. */
  remove(name: string, options: CauseOptions = {}): Promise<RosterChange> {
    return this.change("remove", name, options);
  }

  /** Every mechanic, by site and name, with their jobs. */
  list(): Promise<Mechanic[]> {
    return readMechanics(this.store);
  }

  /** Waiting criticals for which nobody is free, each with the routine job that is best interrupted for it. */
  async interruptions(options: { sites?: readonly string[] | undefined } = {}): Promise<Interruption[]> {
    const roster = await this.list();
    if (!roster.some(({ jobs }: Mechanic): boolean => jobs.length > 0)) return [];
    return findInterruptions(await this.queue.list({ bands: ["critical"], sites: options.sites, limit: 0 }), roster);
  }

  private async change(verb: "on" | "off" | "remove", name: string, options: CauseOptions): Promise<RosterChange> {
    return changeDuty(this.store, verb, parse(nameSchema, name, "name"), causeOf(options));
  }
}
