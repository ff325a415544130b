/** An item's place in a heap, by which it can be taken out again. */
export interface HeapEntry<Item> {
  item: Item;
  index: number;
}

/** Keeps its first item at hand. */
export class Heap<Item> {
  private readonly entries: HeapEntry<Item>[] = [];

  constructor(private readonly goesFirst: (one: Item, other: Item) => boolean) {}

  get first(): Item | undefined {
    return this.entries[0]?.item;
  }

  /** An item that has left a heap may bring its old `entry`. */
  add(item: Item, entry: HeapEntry<Item> = { item, index: 0 }): HeapEntry<Item> {
    entry.index = this.entries.push(entry) - 1;
    this.settle(entry);
    return entry;
  }

  remove(entry: HeapEntry<Item>): void {
    const last = this.entries.pop() as HeapEntry<Item>;
    if (last === entry) return;
    last.index = entry.index;
    this.entries[last.index] = last;
    this.settle(last);
  }

  private settle(entry: HeapEntry<Item>): void {
    while (entry.index > 0) {
      const parent = this.entries[(entry.index - 1) >> 1] as HeapEntry<Item>;
      if (!this.goesFirst(entry.item, parent.item)) break;
      this.swap(entry, parent);
    }
    for (let child = this.firstChildOf(entry); child && this.goesFirst(child.item, entry.item); ) {
      this.swap(entry, child);
      child = this.firstChildOf(entry);
    }
  }

  private firstChildOf({ index }: HeapEntry<Item>): HeapEntry<Item> | undefined {
    const left = this.entries[2 * index + 1];
    const right = this.entries[2 * index + 2];
    return left && right && this.goesFirst(right.item, left.item) ? right : left;
  }

  private swap(one: HeapEntry<Item>, other: HeapEntry<Item>): void {
    const { index } = one;
    one.index = other.index;
    other.index = index;
    this.entries[one.index] = one;
    this.entries[other.index] = other;
  }
}
