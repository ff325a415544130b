import { type Band, calendars, isAmong, type MechanicTerms, nameKey, type Shift } from "@bayline/core";
import type { Planned } from "../arrivals.ts";
import { Crews, crewAt, shiftsOf, sitesOfStaff } from "../crews.ts";
import type { FinishedJob } from "../job.ts";
import { shiftsWorkedBy } from "../staff.ts";
import { Bracket } from "./bracket.ts";
import { type Service, type Verdict, verdictOn } from "./verdict.ts";

/** What one site needs. */
export interface SiteStaffing {
  site: string;
  /** The fewest who meet the target in every band, or null if no number does. */
  mechanics: number | null;
  /** Why no number does. */
  reason: string | null;
  /** How the site does with the fewest who meet the target in every band that can meet it. */
  enough: Service;
  /** How it does with one fewer, or how the site that then falls short does. Null if the site can spare nobody. */
  oneFewer: (Service & { site: string }) | null;
}

export interface Staffing {
  percent: number;
  /** The neediest first. */
  sites: SiteStaffing[];
  staff: MechanicTerms[];
}

export interface Question {
  percent: number;
  arrivals: readonly Planned[];
  /** Where the search starts: it gives the sites, their shifts, and the skills of those who stay. */
  staff: readonly MechanicTerms[];
  /** For mechanics with no shift of their own. */
  shift: Shift;
  replay(staff: MechanicTerms[], arrivals: readonly Planned[]): Promise<FinishedJob[]>;
}

const ELSEWHERE = "orders are late with mechanics standing idle, since their trucks are in at other sites";

class Site {
  bracket = new Bracket();
  /** Bands that stayed short with mechanics to spare. */
  readonly givenUp = new Set<Band>();
  readonly shortWith = new Map<number, SiteStaffing["oneFewer"]>();

  constructor(
    readonly name: string,
    /** Some order may go to it or to another site. */
    readonly sharesOrders: boolean,
  ) {}

  isServed({ short }: Verdict): boolean {
    return short.every((band) => this.givenUp.has(band));
  }
}

function sharesOrders(site: string, arrivals: readonly Planned[]): boolean {
  return arrivals.some((arrival) => arrival.report.sites?.length !== 1 && isFor([site], arrival));
}

function isFor(sites: readonly string[], { report }: Planned): boolean {
  return !report.sites?.length || report.sites.some((named) => isAmong(named, sites));
}

type Trial = { staff: MechanicTerms[]; verdicts: Map<Site, Verdict> };

/** Finds each site's fewest mechanics by replaying. A replay tries many sites at once, so a few do for any number. */
export class StaffingSearch {
  private readonly crews: Crews;
  private readonly sites: Site[];
  private readonly calendarOf = calendars();

  constructor(private readonly question: Question) {
    const { arrivals, staff } = question;
    this.crews = new Crews(arrivals);
    this.sites = sitesOfStaff(staff).map(
      (name, _, all) => new Site(name, all.length > 1 && sharesOrders(name, arrivals)),
    );
  }

  async run(): Promise<Staffing> {
    let trial = await this.closeIn();
    for (const site of this.sites.filter((each) => each.sharesOrders)) trial = await this.trim(site, trial);
    const sites = Array.from(trial.verdicts, ([site, { service, short, outOfReach }]) => {
      const reasons = [...Object.values(outOfReach), ...short.map((band) => `${band} ${ELSEWHERE}`)];
      return {
        site: site.name,
        mechanics: reasons.length > 0 ? null : service.mechanics,
        reason: reasons.length > 0 ? reasons.join("; ") : null,
        enough: service,
        oneFewer: site.shortWith.get(service.mechanics - 1) ?? null,
      };
    });
    sites.sort(
      (one, other) => other.enough.mechanics - one.enough.mechanics || one.site.localeCompare(other.site, "en"),
    );
    return { percent: this.question.percent, sites, staff: trial.staff };
  }

  /**
   * Ends on a replay of the whole fleet in which every site is served, each with one more than a number that was too
   * few. On the way, sites that have their answer are left out, which makes the later replays short.
   */
  private async closeIn(): Promise<Trial> {
    for (let trying = this.sites; ; ) {
      const staff = this.sites.reduce(
        (resized, { name, bracket }) => this.crews.resize(resized, name, bracket.next),
        [...this.question.staff],
      );
      const trial = await this.try(staff, trying);
      const open = [...trial.verdicts].filter(([site, verdict]) => !this.learn(site, verdict)).map(([site]) => site);
      if (open.length === 0 && trying.length === this.sites.length) return trial;
      const isShared = open.some((site) => site.sharesOrders);
      trying = this.sites.filter((site) => open.length === 0 || open.includes(site) || (isShared && site.sharesOrders));
    }
  }

  /** Returns whether the site's answer is the number just tried. */
  private learn(site: Site, verdict: Verdict): boolean {
    const { mechanics } = verdict.service;
    // It was given more than was asked, since with fewer some order would have nobody.
    if (mechanics > site.bracket.next) site.bracket.failed(mechanics - 1);
    if (site.isServed(verdict)) site.bracket.passed(mechanics);
    else if (this.hadSpareHands(site, mechanics, verdict.busiest)) {
      for (const band of verdict.short) site.givenUp.add(band);
      site.bracket = new Bracket();
    } else {
      site.bracket.failed(mechanics);
      site.shortWith.set(mechanics, { site: site.name, ...verdict.service });
    }
    return site.bracket.isLeast(mechanics);
  }

  /** Whether, on every shift, an added mechanic, who may take any order, was always idle. */
  private hadSpareHands({ name }: Site, mechanics: number, mostAtOnce: number): boolean {
    const crew = crewAt(this.question.staff, name);
    return mechanics > (crew.length + mostAtOnce + 1) * shiftsOf(crew).length;
  }

  /** Sites that share orders were short together, which does not show that each was. So each is tried alone with fewer. */
  private async trim(site: Site, served: Trial): Promise<Trial> {
    const staff = this.crews.spare(served.staff, site.name);
    if (staff === undefined) return served;
    const trial = await this.try(staff, this.sites);
    const short = [site, ...this.sites].find((each) => !this.isAsWellServed(each, trial, served));
    if (short === undefined) return this.trim(site, trial);
    const { service } = trial.verdicts.get(short) as Verdict;
    site.shortWith.set(crewAt(staff, site.name).length, { site: short.name, ...service });
    return served;
  }

  private isAsWellServed(site: Site, trial: Trial, served: Trial): boolean {
    const [now, before] = [trial.verdicts.get(site) as Verdict, served.verdicts.get(site) as Verdict];
    return site.isServed(now) && Object.keys(now.outOfReach).every((band) => band in before.outOfReach);
  }

  private async try(staff: MechanicTerms[], sites: readonly Site[]): Promise<Trial> {
    const { percent, shift, arrivals, replay } = this.question;
    const names = sites.map(({ name }) => name);
    const jobs = await replay(
      staff,
      arrivals.filter((arrival) => isFor(names, arrival)),
    );
    const verdicts: Trial["verdicts"] = new Map();
    for (const site of sites) {
      const key = nameKey(site.name);
      const done = jobs.filter((job) => nameKey(job.site) === key);
      const shifts = new Set(
        crewAt(this.question.staff, key).map((one) => this.calendarOf(shiftsWorkedBy(one, shift))),
      );
      verdicts.set(site, verdictOn(done, crewAt(staff, key).length, percent, [...shifts]));
    }
    return { staff, verdicts };
  }
}
