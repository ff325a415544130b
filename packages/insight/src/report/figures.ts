// Every figure of the report, declared once. Its type, its place in OpenAPI and its row or column in each table follow.
import type { Column } from "../tables/table.ts";

export interface Figure {
  title: string;
  /** A `number` is a count. A `wait` is null where there was none. */
  kind: "number" | "hours" | "wait";
  /** What OpenAPI says of it. */
  about?: string;
  /** It is also given for each day. */
  daily?: true;
  /** How it differs in the table by site, which has little room: with `only: []` it is seen by choosing one site. `shareOf` shows it as a percentage of another figure. */
  bySite?: Pick<Column<unknown>, "only" | "optional" | "titleIn"> & { shareOf?: "opened" | "completed" };
}

const ABOUT_WAITS = "From report, or the day planned, to first being taken. Null if none was first taken.";

export const FIGURES = {
  opened: { title: "Opened", kind: "number", daily: true, about: "Orders reported." },
  completed: { title: "Completed", kind: "number", daily: true },
  completedOnTime: {
    title: "Completed on time",
    kind: "number",
    about: "Those completed before their deadline.",
    bySite: { shareOf: "completed", optional: true, titleIn: { terminal: "On time", page: "On time" } },
  },
  hardDeadlinesMet: {
    title: "Hard deadlines met",
    kind: "number",
    about: "Orders completed before a deadline that must be met.",
    bySite: { only: [] },
  },
  hardDeadlinesMissed: {
    title: "Hard deadlines missed",
    kind: "number",
    about: "Such deadlines that came while the order was open.",
    bySite: { only: [] },
  },
  cancelled: { title: "Cancelled", kind: "number", daily: true, bySite: { only: [] } },
  p50WaitHours: { title: "Median wait", kind: "wait", about: ABOUT_WAITS, bySite: { only: ["page", "board"] } },
  p95WaitHours: {
    title: "95th-percentile wait",
    kind: "wait",
    about: ABOUT_WAITS,
    bySite: { optional: true, titleIn: { terminal: "P95 wait h", page: "95% within" } },
  },
  outOfServiceHours: {
    title: "Out of service",
    kind: "hours",
    about: "Summed over vehicles. A vehicle's overlapping orders count once.",
    bySite: { titleIn: { terminal: "Out of service h" } },
  },
  holdHours: { title: "On hold", kind: "hours", about: "Summed over orders.", bySite: { only: ["page", "board"] } },
  visits: { title: "Visits", kind: "number", about: "How often a truck was pulled in.", bySite: { optional: true } },
  overrides: {
    title: "Overrides",
    kind: "number",
    about: "How often a person sent work out of turn.",
    bySite: { only: [] },
  },
  repeats: {
    title: "Repeat repairs",
    kind: "number",
    about: "Orders reported for a defect that was repaired in the 30 days before.",
    bySite: { only: [] },
  },
  openAtEnd: {
    title: "Open at the end",
    kind: "number",
    daily: true,
    about: "Orders that were open at the end.",
    bySite: { titleIn: { terminal: "Open", page: "Open" } },
  },
  lateAtEnd: {
    title: "Late at the end",
    kind: "number",
    daily: true,
    about: "Those open at the end whose deadline had come.",
    bySite: { titleIn: { terminal: "Late", page: "Late" } },
  },
} as const satisfies Record<string, Figure>;

export type FigureName = keyof typeof FIGURES;
export type DailyFigureName = {
  [Name in FigureName]: (typeof FIGURES)[Name] extends { daily: true } ? Name : never;
}[FigureName];

export const FIGURE_NAMES = Object.keys(FIGURES) as FigureName[];
export const DAILY_FIGURE_NAMES = FIGURE_NAMES.filter((name): name is DailyFigureName => "daily" in FIGURES[name]);
