import { ConnectionError } from "@bayline/core";
import type { Store } from "@bayline/store";

/** Something that runs on a queue, and is closed with it. */
export interface Service {
  close(): Promise<void>;
}

/**
 * Closes the service before its queue disconnects. Returns the function that undoes this. Once the queue is closing
 * nothing more may start, since nothing would ever stop it.
 */
export function closeWithQueue(store: Store, service: Service): () => void {
  if (store.closing.aborted) throw new ConnectionError("the queue is closed: connect again");
  const stop = (): void => store.stayOpenFor(service.close());
  store.closing.addEventListener("abort", stop);
  return () => store.closing.removeEventListener("abort", stop);
}
