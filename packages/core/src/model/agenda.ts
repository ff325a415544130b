import { Heap, type HeapEntry } from "./heap.ts";

export const NEVER: number = Number.POSITIVE_INFINITY;

type Timer<Item> = { time: number; item: Item };

/** When each of some things must next be looked at. */
export class Agenda<Item> {
  private readonly timers = new Heap<Timer<Item>>((one, other) => one.time < other.time);
  private readonly entries = new Map<Item, HeapEntry<Timer<Item>>>();

  get next(): number {
    return this.timers.first?.time ?? NEVER;
  }

  /** Replaces any time that the item had. */
  set(item: Item, time: number): void {
    const entry = this.entries.get(item);
    if ((entry?.item.time ?? NEVER) === time) return;
    if (entry) this.timers.remove(entry);
    if (time === NEVER) this.entries.delete(item);
    else this.entries.set(item, this.timers.add({ time, item }));
  }

  takeDue(now: number): Item[] {
    const due: Item[] = [];
    while (this.next <= now) {
      const { item } = this.timers.first as Timer<Item>;
      this.set(item, NEVER);
      due.push(item);
    }
    return due;
  }
}
