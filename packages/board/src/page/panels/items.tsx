import { counted } from "@bayline/core";
import type { AttentionItem, AttentionKind } from "@bayline/store";
import type { VNode } from "preact";
import { useShop } from "../context.ts";
import type { Attempt } from "../data/attempt.ts";
import { ShowButton, TaskButton } from "../parts/button.tsx";
import type { Task } from "../tasks/task.ts";
import { count } from "../words.ts";

function dismissTask(items: readonly AttentionItem[], verb: string, title: string): Task {
  async function send(attempt: Attempt): Promise<string> {
    const { dismissed } = await attempt.post<{ dismissed: number }>("attention/dismiss", {
      ids: items.map(({ id }) => id),
    });
    return `Took ${counted(dismissed, "item")} off the list.`;
  }
  return { verb, title, send };
}

function Item({ item }: { item: AttentionItem }): VNode {
  const { rights } = useShop();
  const { kind, orderId, message, dismissible } = item;
  const verb = kind === "sync-review" ? "Seen" : "Dismiss";
  return (
    <li>
      <p>{message}</p>
      {orderId !== null && (
        <ShowButton panel={{ kind: "order", name: orderId }} aria-label={`Open order ${orderId}`}>
          Open
        </ShowButton>
      )}
      {dismissible && rights.floor && <TaskButton task={dismissTask([item], verb, `${verb}: ${message}`)} />}
    </li>
  );
}

/** One kind of what needs a person, each in its sentence. */
export function Items({ kind }: { kind: AttentionKind }): VNode {
  const { snapshot, rights } = useShop();
  const items = snapshot.attention.items.filter((item) => item.kind === kind);
  const total = snapshot.attention.kinds.find((one) => one.kind === kind)?.total ?? 0;
  if (items.length === 0) return <p>None.</p>;
  const allSeen = `Mark these ${items.length} as seen`;
  return (
    <>
      {total > items.length && <p class="quiet">These are the first {count(items.length)}.</p>}
      <ul class="rows">
        {items.map((item) => (
          <Item key={item.id} item={item} />
        ))}
      </ul>
      {kind === "sync-review" && items.length > 1 && rights.floor && (
        <div class="actions">
          <TaskButton task={dismissTask(items, allSeen, allSeen)} />
        </div>
      )}
    </>
  );
}
