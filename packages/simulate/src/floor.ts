import { type Calendar, calendars, type MechanicTerms, nameKey, type Spell, VISIT_LINGERS_MS } from "@bayline/core";
import { Agenda } from "./agenda.ts";
import type { Job } from "./job.ts";
import { Visits } from "./visits.ts";

/** Those who work one shift. */
interface Crew {
  calendar: Calendar;
  /** The spell that is under way, or else the next. */
  spell: Spell;
  benches: Bench[];
  /** How many more jobs they have room for, by site. */
  room: Map<string, number>;
  jobs: number;
}

interface Bench {
  mechanic: MechanicTerms;
  crew: Crew;
  jobs: Job[];
  /** When work began on the first of the jobs, if it has. */
  beganAt: number | undefined;
}

/** No site has an empty name. */
const ANY_SITE = "";

function add(counts: Map<string, number>, key: string, by: number): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

/** The mechanics at work. It chooses nothing: it is told who has what, and says when they are done. */
export class Floor {
  readonly visits: Visits = new Visits();
  /** Jobs just begun that will outlast the shift, so that it matters to the queue that they were. */
  readonly longJobs: Job[] = [];
  private readonly benches = new Map<string, Bench>();
  private readonly crews: Crew[];
  private readonly finishes = new Agenda<Job>();
  private readonly visitEnds = new Agenda<Job>();
  private readonly waiting = new Map<string, number>();
  private now = 0;

  constructor(staff: readonly MechanicTerms[]) {
    const calendarOf = calendars();
    const crews = new Map<Calendar, Crew>();
    for (const mechanic of staff) {
      const calendar = calendarOf(mechanic.shifts);
      const crew: Crew = crews.get(calendar) ?? {
        calendar,
        spell: calendar.spellFrom(0),
        benches: [],
        room: new Map(),
        jobs: 0,
      };
      const bench: Bench = { mechanic, crew, jobs: [], beganAt: undefined };
      crews.set(calendar, crew);
      crew.benches.push(bench);
      this.benches.set(mechanic.name, bench);
      this.addRoom(bench, mechanic.capacity);
    }
    this.crews = [...crews.values()];
  }

  /** When a job is next done, or a truck is next free for another site. */
  get nextEnd(): number {
    return Math.min(this.finishes.next, this.visitEnds.next);
  }

  /** When a shift next opens or closes, if that could make a difference. */
  get nextChangeOfShift(): number {
    const hasWork = this.crews.some(({ jobs }) => jobs > 0) || [...this.waiting.values()].some((count) => count > 0);
    const changes = this.crews.map(({ spell }) => (spell.opens > this.now ? spell.opens : spell.closes));
    return Math.min(...(hasWork ? changes : []));
  }

  /** False when nobody on duty has both room and something to take at their site, so that a pass would hand out nothing. */
  get mayAssign(): boolean {
    const onDuty = this.crews.filter(({ spell }) => spell.opens <= this.now);
    const isOpenAt = (site: string): boolean => onDuty.some(({ room }) => room.get(site));
    for (const [site, count] of this.waiting) if (count > 0 && isOpenAt(site)) return true;
    return isOpenAt(ANY_SITE) && this.crews.some((crew) => crew.jobs > 0 && !onDuty.includes(crew));
  }

  /** Counts an order into, or out of, those that wait at its sites. */
  countWaiting(sites: readonly string[], by: 1 | -1): void {
    for (const site of sites.length > 0 ? sites.map(nameKey) : [ANY_SITE]) add(this.waiting, site, by);
  }

  /** Moves on to `now`. Gives the jobs that are then done, and those that are left with mechanics whose shift has just ended. */
  advanceTo(now: number): { done: Job[]; left: Job[] } {
    this.now = now;
    const closing = this.crews.filter(({ spell }) => spell.closes <= now);
    for (const crew of closing) crew.spell = crew.calendar.spellFrom(now);
    this.visitEnds.takeDue(now);
    const done = this.finishes.takeDue(now);
    for (const job of done) {
      job.finishedAt = now;
      this.clear(job);
    }
    return { done, left: closing.flatMap(({ benches }) => benches.flatMap(({ jobs }) => jobs)) };
  }

  /** The job may be one that an off-duty colleague had. */
  give(job: Job, mechanic: string): void {
    if (job.mechanic !== undefined) this.takeBack(job);
    const bench = this.benches.get(mechanic) as Bench;
    Object.assign(job, { mechanic, site: bench.mechanic.site });
    this.countWaiting(job.sites, -1);
    this.visits.follow(job, 1, this.now);
    this.addRoom(bench, -1);
    bench.crew.jobs++;
    bench.jobs.push(job);
    this.beginNext(bench);
  }

  /** The queue has taken the job from its mechanic. The next one goes on from where it was left. */
  takeBack(job: Job): void {
    const { jobs, beganAt, crew } = this.benches.get(job.mechanic as string) as Bench;
    if (job === jobs[0] && beganAt !== undefined) job.doneMs += crew.calendar.dutyBetween(beganAt, this.now);
    this.finishes.remove(job);
    this.clear(job);
    job.mechanic = undefined;
    this.countWaiting(job.sites, 1);
  }

  private clear(job: Job): void {
    const bench = this.benches.get(job.mechanic as string) as Bench;
    if (job === bench.jobs[0]) bench.beganAt = undefined;
    bench.jobs.splice(bench.jobs.indexOf(job), 1);
    bench.crew.jobs--;
    this.addRoom(bench, 1);
    this.visits.follow(job, -1, this.now);
    this.visitEnds.add(this.now + VISIT_LINGERS_MS, job);
    this.beginNext(bench);
  }

  private beginNext(bench: Bench): void {
    const [job] = bench.jobs;
    const { calendar, spell } = bench.crew;
    if (job === undefined || bench.beganAt !== undefined || spell.opens > this.now) return;
    const finish = calendar.finish(this.now, job.workMs - job.doneMs);
    bench.beganAt = this.now;
    job.startedAt ??= this.now;
    this.finishes.add(finish, job);
    if (finish > spell.closes) this.longJobs.push(job);
  }

  private addRoom({ mechanic, crew }: Bench, by: number): void {
    add(crew.room, nameKey(mechanic.site), by);
    add(crew.room, ANY_SITE, by);
  }
}
