type Cleanup = () => unknown;

let register: (cleanup: Cleanup) => void = () => {};

/** Says who runs cleanups. Under vitest that is the current test; a script stops what it starts by itself. */
export function handleCleanups(handler: (cleanup: Cleanup) => void): void {
  register = handler;
}

/** Runs `cleanup` when the current test ends, if there is one. It must be safe to run twice. */
export function afterUse(cleanup: Cleanup): void {
  register(cleanup);
}
