import { type BaylineError, nameKey, type Report, refusal } from "@bayline/core";
import { isMoreSevere } from "./last-row.ts";
import type { Severity } from "./row.ts";

interface First extends Pick<Report, "vehicle" | "severityBand" | "outOfService"> {
  place: number;
  defect: string;
}

/** What tells one defect from another. Where nothing is known to describe it, any other column may. */
function defectOf({ defectKey, summary, data }: Report): string {
  return defectKey ?? summary ?? JSON.stringify(data) ?? "";
}

/** Finds the rows that reuse an earlier row's id for something else, which the queue would take for that row sent again. */
export class Repeats {
  private readonly firsts = new Map<string, First>();

  /** `noun` is what a row's place is called, such as "line". `onDisplaced` is told of a row whose id a worse defect takes. */
  constructor(
    private readonly noun: string,
    private readonly onDisplaced?: (place: number, error: BaylineError) => void,
  ) {}

  /**
   * Throws at such a row. Otherwise returns whether this is now the row to use for its id: the first, or one that is more
   * severe.
   */
  check(place: number, report: Report): boolean {
    const { orderId, vehicle, severityBand, outOfService } = report;
    const first = this.firsts.get(orderId);
    const defect = defectOf(report);
    if (first) {
      const isOtherVehicle = nameKey(first.vehicle) !== nameKey(vehicle);
      const isOtherDefect = nameKey(first.defect) !== nameKey(defect);
      if (!isMoreSevere(report, first) || (isOtherVehicle && !this.onDisplaced)) {
        if (isOtherVehicle) throw this.conflict(orderId, first.place, `vehicle ${first.vehicle}`, "vehicle");
        if (isOtherDefect) throw this.conflict(orderId, first.place, "another defect", "orderId");
        return false;
      }
      if (isOtherVehicle)
        this.onDisplaced?.(first.place, this.conflict(orderId, place, `vehicle ${vehicle}`, "vehicle"));
      else if (isOtherDefect)
        this.onDisplaced?.(first.place, this.conflict(orderId, place, "a worse defect", "orderId"));
    }
    this.firsts.set(orderId, { place, vehicle, severityBand, outOfService, defect });
    return true;
  }

  /** That of the row to use for an id, if there has been one. */
  severityOf(orderId: string): Severity | undefined {
    return this.firsts.get(orderId);
  }

  private conflict(orderId: string, place: number, what: string, field: string): BaylineError {
    return refusal("idUsedTwice", { earlier: `${this.noun} ${place}`, id: orderId, what, field });
  }
}
