/** How a medium writes times, in its reader's zone. Each is given one in ISO 8601. */
export interface Times {
  moment(time: string): string;
  day(time: string): string;
  /** What follows "working": "12m" on a screen that keeps up, and "since 09:30" in text that stays. */
  since(time: string): string;
}
