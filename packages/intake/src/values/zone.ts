import { DAY } from "@bayline/core";
import { Temporal } from "temporal-polyfill";

/** Turns a zone's wall times into instants. A wall time is given as the epoch milliseconds it would be in UTC. */
export class Zone {
  readonly name: string;
  // Asking the zone takes far longer than reading a row, so it is asked once a day of the calendar.
  readonly #offsets = new Map<number, number>();

  constructor(name: string) {
    this.name = name;
  }

  /** One instant; none where the clocks skipped that time; two, earlier first, where they repeated it. */
  instants(wall: number): number[] {
    const day = Math.floor(wall / DAY);
    const before = this.#offsetOnDay(day - 1);
    const after = this.#offsetOnDay(day + 2);
    if (before === after) return [wall - before];
    return [before, after].filter((offset) => this.#offsetAt(wall - offset) === offset).map((offset) => wall - offset);
  }

  /** What the zone's clocks showed at an instant. */
  wallTime(instant: number): number {
    const day = Math.floor(instant / DAY);
    const offset = this.#offsetOnDay(day);
    return instant + (offset === this.#offsetOnDay(day + 1) ? offset : this.#offsetAt(instant));
  }

  /** Midnight, or the day's first moment where the clocks skipped midnight. */
  startOfDay(wall: number): number {
    return this.instants(wall)[0] ?? wall - this.#offsetOnDay(wall / DAY - 1);
  }

  /** The day's last millisecond. */
  endOfDay(wall: number): number {
    return this.startOfDay(wall + DAY) - 1;
  }

  #offsetOnDay(day: number): number {
    const offset = this.#offsets.get(day) ?? this.#offsetAt(day * DAY);
    this.#offsets.set(day, offset);
    return offset;
  }

  #offsetAt(ms: number): number {
    return Temporal.Instant.fromEpochMilliseconds(ms).toZonedDateTimeISO(this.name).offsetNanoseconds / 1e6;
  }
}
