import { nameKey } from "@bayline/core";
import type { Found } from "@bayline/store";
import type { VNode } from "preact";
import { useReading, useShop } from "../context.ts";
import { ShowButton } from "../parts/button.tsx";
import { Cards } from "../parts/card.tsx";
import { DeletionNote } from "../parts/deletions.tsx";
import { Pending } from "./pending.tsx";
import { ElsewhereSign, useVehicle } from "./vehicle.tsx";

/** A search goes through the name of every order and vehicle, so it is read again at the charts' pace. */
export function SearchPanel({ match }: { match: string }): VNode {
  const { session, snapshot } = useShop();
  const reading = useReading((api): Promise<Found> => api.get("search", { match }), snapshot.background);
  const exact = useVehicle(match).value;
  if (reading.value === undefined) return <Pending reading={reading} />;
  const { open, closed, more } = reading.value;
  const names = [...open, ...closed]
    .map(({ vehicle }) => vehicle)
    .filter((name) => nameKey(name).includes(nameKey(match)));
  const vehicles = [...new Map(names.toReversed().map((name) => [nameKey(name), name])).values()].reverse();
  const isEmpty = open.length + closed.length === 0;
  return (
    <>
      <Pending reading={reading} />
      <ElsewhereSign report={exact} />
      {isEmpty && <p>No order has “{match}” in its number or in its vehicle's name.</p>}
      {session.sites && <p class="quiet">Only the orders of {session.sites.join(" and ")} were searched.</p>}
      {(isEmpty || vehicles.length > 0) && (
        <div class="actions">
          {(isEmpty ? [match] : vehicles).map((name) => (
            <ShowButton key={name} panel={{ kind: "vehicle", name }}>
              Vehicle {name}
            </ShowButton>
          ))}
        </div>
      )}
      {open.length > 0 && <h3>Open orders</h3>}
      <Cards orders={open} />
      {closed.length > 0 && <h3>Closed orders</h3>}
      <Cards orders={closed} />
      <DeletionNote />
      {more && <p>There are more. Type more of the name, or open the vehicle.</p>}
    </>
  );
}
