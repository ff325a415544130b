const TURN_MS = 25;

/** Lets a long calculation share its process: `if (pace.isDue) await pace.pause()`. */
export class Pace {
  private since = performance.now();

  /** Once the signal aborts, the next pause throws its reason. */
  constructor(private readonly signal?: AbortSignal) {}

  get isDue(): boolean {
    return performance.now() - this.since > TURN_MS;
  }

  async pause(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    this.signal?.throwIfAborted();
    this.since = performance.now();
  }

  async map<Item, Result>(items: Iterable<Item>, change: (item: Item) => Result): Promise<Result[]> {
    const results: Result[] = [];
    for (const item of items) {
      results.push(change(item));
      if (this.isDue) await this.pause();
    }
    return results;
  }
}
