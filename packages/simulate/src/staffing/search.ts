import { type Band, type MechanicTerms, nameKey } from "@bayline/core";
import type { Planned } from "../arrivals.ts";
import { Crews, crewAt, shiftsOf, sitesOfStaff } from "../crews.ts";
import { type FinishedJob, jobsBySite } from "../job.ts";
import type { Bench } from "../replay.ts";
import type { SiteStaffing } from "../schema.ts";
import { shiftsWorkedBy } from "../staff.ts";
import { Bracket } from "./bracket.ts";
import { type Verdict, verdictOn } from "./verdict.ts";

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
  bench: Bench;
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

function isFor(wanted: ReadonlySet<string>, siteKeys: readonly string[]): boolean {
  return siteKeys.length === 0 || siteKeys.some((key) => wanted.has(key));
}

type Trial = { staff: MechanicTerms[]; verdicts: Map<Site, Verdict> };

/** Finds each site's fewest mechanics by replaying. A replay tries many sites at once, so a few do for any number. */
export class StaffingSearch {
  private readonly crews: Crews;
  private readonly sites: Site[];

  constructor(private readonly question: Question) {
    const { arrivals, staff } = question;
    this.crews = new Crews(arrivals);
    const shared = this.crews.demands.filter(({ sites }) => sites.length !== 1);
    this.sites = sitesOfStaff(staff).map((name, _, all) => {
      const own = new Set([nameKey(name)]);
      return new Site(name, all.length > 1 && shared.some(({ sites }) => isFor(own, sites.map(nameKey))));
    });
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
    const { percent, bench, arrivals, replay } = this.question;
    const keys = new Set(sites.map(({ name }) => nameKey(name)));
    const theirs = arrivals.filter(({ report }) => isFor(keys, report.siteKeys));
    const done = jobsBySite(await replay(staff, theirs));
    const verdicts = new Map(
      await bench.pace.map(sites, (site) => {
        const key = nameKey(site.name);
        const shifts = crewAt(this.question.staff, key).map((one) =>
          bench.calendarOf(shiftsWorkedBy(one, bench.shift)),
        );
        return [
          site,
          verdictOn(done.get(key) ?? [], crewAt(staff, key).length, percent, [...new Set(shifts)]),
        ] as const;
      }),
    );
    return { staff, verdicts };
  }
}
