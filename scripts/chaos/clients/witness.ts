import { BaylineError, type EventType, type Order } from "bayline";
import { isOutage } from "../../../packages/store/src/index.ts";
import { markOf, type Told } from "../told.ts";

/** Passes on what one process is told, a line at a time, before it acts on it. */
export class Witness {
  private marks = 0;

  constructor(private readonly name: string) {}

  tell(...answers: Told[]): void {
    process.stdout.write(answers.map((told) => `${JSON.stringify(told)}\n`).join(""));
  }

  mark(claimed?: Order): string {
    return markOf(`${this.name}/${++this.marks}`, claimed);
  }

  /** Makes a write that should leave one event of `type`, and tells whether it was done, unless that is unknown. */
  async write(
    { orderId, type, claimed }: { orderId: string; type: EventType; claimed?: Order },
    send: (mark: string) => Promise<unknown>,
  ): Promise<void> {
    const mark = this.mark(claimed);
    try {
      await send(mark);
      this.tell({ kind: "wrote", orderId, type, mark, done: true });
    } catch (error) {
      if (expected(error).code !== "OUTCOME_UNKNOWN") this.tell({ kind: "wrote", orderId, type, mark, done: false });
    }
  }
}

const RACES = ["STALE_TOKEN", "INVALID_STATE", "CONFLICT", "NOT_FOUND"];

/** A time that lay ahead when it was sent has passed, after a delay or by a wrong clock. */
const TOO_LATE = ["holdAlreadyOver", "dutyAlreadyOver", "returnAlreadyOver"];

/** Outages and races are to be expected. Any other error ends the process, and so fails the run. */
export function expected(error: unknown): BaylineError {
  if (!(error instanceof BaylineError)) throw error;
  if (isOutage(error) || RACES.includes(error.code) || TOO_LATE.includes(error.refusal?.name ?? "")) return error;
  throw error;
}
