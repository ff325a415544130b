import { Temporal } from "temporal-polyfill";
import { describeShifts, type Shift, type WeeklyHours, weeklyHoursOf } from "./shift.ts";
import { DAY } from "./time.ts";

/** An unbroken stretch on duty, up to but not including `closes`. */
export interface Spell {
  opens: number;
  closes: number;
}

const EPOCH = new Temporal.PlainDateTime(1970, 1, 1);

const ALWAYS: Spell = { opens: 0, closes: Number.POSITIVE_INFINITY };

/** Shifts repeat every week, and a change of the clocks can close one week's gap. So a spell this long never ends. */
const ENDLESS_SPELL_MS = 15 * DAY;

/** When one shift is worked. */
class Pattern {
  private readonly week: WeeklyHours;
  /** By days since 1970. */
  private readonly days = new Map<number, Spell | null>();

  constructor(private readonly shift: Shift) {
    this.week = weeklyHoursOf(shift);
  }

  /** The one day's work that is under way at `time`, or else the next. */
  workFrom(time: number): Spell {
    if (this.week.endless) return ALWAYS;
    // Last night's shift, in a zone far behind UTC, began two UTC days ago.
    for (let day = Math.floor(time / DAY) - 2; ; day++) {
      const work = this.startingOn(day);
      if (work !== null && work.closes > Math.max(time, work.opens)) return work;
    }
  }

  private startingOn(day: number): Spell | null {
    if (!this.days.has(day)) {
      const midnight = EPOCH.add({ days: day });
      const at = (minutes: number): number =>
        midnight.add({ minutes }).toZonedDateTime(this.shift.timezone).epochMilliseconds;
      const { from, to, startsOn } = this.week;
      this.days.set(day, startsOn[midnight.dayOfWeek - 1] ? { opens: at(from), closes: at(to) } : null);
    }
    return this.days.get(day) ?? null;
  }
}

/** When a mechanic's shifts are worked, and with none every hour. It follows daylight saving. Its twin in Lua is calendar.lua. */
export class Calendar {
  private readonly patterns: Pattern[];

  constructor(shifts: readonly Shift[]) {
    this.patterns = shifts.map((shift) => new Pattern(shift));
  }

  /** The spell that is under way at `time`, or else the next. Work that follows without a break is part of it. */
  spellFrom(time: number): Spell {
    if (this.patterns.length === 0) return ALWAYS;
    const spell = { ...this.workFrom(time) };
    while (spell.closes - spell.opens < ENDLESS_SPELL_MS) {
      const next = this.workFrom(spell.closes);
      if (next.opens > spell.closes) return spell;
      spell.closes = next.closes;
    }
    return ALWAYS;
  }

  /** The first working moment from `time` on. */
  nextOpen(time: number): number {
    return Math.max(time, this.spellFrom(time).opens);
  }

  /** How much of the time between `from` and `to` is on duty. */
  dutyBetween(from: number, to: number): number {
    let total = 0;
    for (let spell = this.spellFrom(from); spell.opens < to; spell = this.spellFrom(spell.closes)) {
      total += Math.max(0, Math.min(to, spell.closes) - Math.max(from, spell.opens));
      if (spell.closes >= to) break;
      from = spell.closes;
    }
    return total;
  }

  private workFrom(time: number): Spell {
    return this.patterns
      .map((pattern) => pattern.workFrom(time))
      .reduce((first, work) => (work.opens < first.opens ? work : first));
  }
}

/** Returns a function that gives the calendar of some shifts. Those who work the same shifts share one. */
export function calendars(): (shifts: readonly Shift[]) => Calendar {
  const known = new Map<string | null, Calendar>();
  return (shifts) => {
    const key = describeShifts(shifts);
    const calendar = known.get(key) ?? new Calendar(shifts);
    known.set(key, calendar);
    return calendar;
  };
}
