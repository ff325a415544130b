export const OPEN_STATES = ["waiting", "deferred", "claimed", "assigned", "parked"] as const;
export const STATES = [...OPEN_STATES, "completed", "cancelled"] as const;
export type OpenState = (typeof OPEN_STATES)[number];
export type State = (typeof STATES)[number];

/** Why an order is deferred. */
export const DEFERRALS = ["not-due", "hold", "failure", "busy"] as const;

export const RESOLUTIONS = ["repaired", "not-needed", "repaired-elsewhere"] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

export function isOpen(state: State): state is OpenState {
  return state !== "completed" && state !== "cancelled";
}
