// What a mechanic sees in place of the lanes: their own job, and its next step.
import type { Mechanic, Order } from "@bayline/core";
import type { ComponentChildren, VNode } from "preact";
import { isOwn, useShop } from "../context.ts";
import { OrderLead } from "../panels/order.tsx";
import { Reports } from "../panels/reports.tsx";
import { ClashSign, ElsewhereSign, OpenOrders, useVehicle } from "../panels/vehicle.tsx";
import { nextTask } from "../tasks/floor.ts";
import { tasksFor } from "../tasks/order.ts";
import { dutyTask } from "../tasks/roster.ts";
import { dueOf, dutyOf } from "../words.ts";
import { ShowButton, TaskButton } from "./button.tsx";

function OwnJob({ job }: { job: Order }): VNode {
  const shop = useShop();
  const vehicle = useVehicle(job.vehicle);
  return (
    <section class="own-job" aria-label={`Order ${job.orderId}`}>
      <p class="quiet">
        Order {job.orderId} · {dueOf(job, shop.snapshot.now)}
      </p>
      <OrderLead order={job} tasks={tasksFor(job, shop)} />
      <ElsewhereSign report={vehicle.value} />
      <ClashSign report={vehicle.value} />
      <Reports order={job} />
      <h3>Also open on this vehicle</h3>
      <OpenOrders reading={vehicle} except={job.orderId} />
      <div class="links">
        <ShowButton panel={{ kind: "order", name: job.orderId }}>Notes and timeline</ShowButton>
        <ShowButton panel={{ kind: "vehicle", name: job.vehicle }}>Past repairs</ShowButton>
      </div>
    </section>
  );
}

function Day({ me }: { me: Mechanic }): VNode {
  const { now } = useShop().snapshot;
  const { name, onDuty, jobs, capacity } = me;
  return (
    <>
      <div class="line wraps who">
        <h2>{name}</h2>
        <p class="quiet">{dutyOf(me, now)}</p>
      </div>
      {jobs.map((job) => (
        <OwnJob key={`${job.orderId} ${job.vehicle}`} job={job} />
      ))}
      {onDuty && jobs.length < capacity && (
        <section class="own-job" aria-label="Next job">
          <p class="standing">{jobs.length === 0 ? "You have no job." : "You have room for another job."}</p>
          <div class="actions">
            <TaskButton task={nextTask(me)} primary />
          </div>
        </section>
      )}
      <div class="links">
        <TaskButton task={dutyTask(me, now)} primary={!onDuty} />
      </div>
    </>
  );
}

export function OwnPage({ children }: { children: ComponentChildren }): VNode {
  const { snapshot, session } = useShop();
  const me = snapshot.mechanics.find(({ name }) => isOwn(session, name));
  return (
    <main class="own-page" tabIndex={-1}>
      {me ? <Day me={me} /> : <p>You are no longer on the roster here. Ask your foreman.</p>}
      {children}
    </main>
  );
}
