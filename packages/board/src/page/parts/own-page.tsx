// What a mechanic sees in place of the lanes: their own job, and its next step.
import { isFree, type Mechanic, type News, type Order, type QueueEvent } from "@bayline/core";
import type { ComponentChildren, VNode } from "preact";
import { isOwn, useReading, useShop } from "../context.ts";
import { pathTo } from "../data/api.ts";
import { OrderLead } from "../panels/order.tsx";
import { Reports } from "../panels/reports.tsx";
import { ClashSign, ElsewhereSign, OpenOrders, useVehicle } from "../panels/vehicle.tsx";
import { addTask } from "../tasks/add.ts";
import { completeTask, nextTask } from "../tasks/floor.ts";
import { tasksFor } from "../tasks/order.ts";
import { dutyTask, timeOffTasks } from "../tasks/roster.ts";
import { dateAndTime, dueOf, dutyOf } from "../words.ts";
import { ShowButton, TaskButton } from "./button.tsx";
import { Cards } from "./card.tsx";
import { ChangeSign, Remarks } from "./job-news.tsx";
import { LikelyNext } from "./likely-next.tsx";
import { ErrorLine } from "./text.tsx";

function OwnJob({ job, remarks }: { job: Order; remarks: QueueEvent[] }): VNode {
  const shop = useShop();
  const vehicle = useVehicle(job.vehicle);
  return (
    <section class="own-job" aria-label={`Order ${job.orderId}`}>
      <p class="quiet">
        Order {job.orderId} · {dueOf(job, shop.snapshot.now)}
      </p>
      <OrderLead order={job} tasks={tasksFor(job, shop)} />
      <Remarks events={remarks.filter(({ orderId }) => orderId === job.orderId)} />
      <ElsewhereSign report={vehicle.value} />
      <ClashSign report={vehicle.value} />
      <Reports order={job} />
      <h3>Also open on this vehicle</h3>
      <OpenOrders reading={vehicle} except={job.orderId} />
      <div class="links">
        <TaskButton task={addTask(shop, job.vehicle)} />
        <ShowButton panel={{ kind: "order", name: job.orderId }}>Timeline</ShowButton>
        <ShowButton panel={{ kind: "vehicle", name: job.vehicle }}>Past repairs</ShowButton>
      </div>
    </section>
  );
}

function LateJob({ order, until }: News["completable"][number]): VNode {
  const { now } = useShop().snapshot;
  return (
    <section class="own-job" aria-label={`Order ${order.orderId}`}>
      <p>It went back when your shift ended. If you finished it, you can say so until {dateAndTime(until, now)}.</p>
      <OrderLead order={order} tasks={[completeTask(order)]} />
    </section>
  );
}

function Day({ me }: { me: Mechanic }): VNode {
  const { now } = useShop().snapshot;
  const { name, onDuty, jobs } = me;
  const news = useReading((api): Promise<News> => api.get(pathTo("mechanics", name, "news")));
  const { changes: [newest, ...earlier] = [], remarks = [], held = [], completable = [] } = news.value ?? {};
  return (
    <>
      <div class="line wraps who">
        <h2>{name}</h2>
        <p class="quiet">{dutyOf(me, now)}</p>
      </div>
      {news.error && <ErrorLine text={`Changes to your work can't be shown just now. ${news.error}`} />}
      {newest && <ChangeSign key={newest.event.id} me={me} changes={[newest, ...earlier]} />}
      {completable.map((late) => (
        <LateJob key={late.order.orderId} {...late} />
      ))}
      {jobs.map((job) => (
        <OwnJob key={`${job.orderId} ${job.vehicle}`} job={job} remarks={remarks} />
      ))}
      {isFree(me) && (
        <section class="own-job" aria-label="Next job">
          <p class="standing">{jobs.length === 0 ? "You have no job." : "You have room for another job."}</p>
          <div class="actions">
            <TaskButton task={nextTask(me)} primary />
          </div>
        </section>
      )}
      <LikelyNext me={me} />
      {held.length > 0 && (
        <section aria-label="Your jobs on hold">
          <h3>Your jobs on hold</h3>
          <Cards orders={held} />
        </section>
      )}
      <div class="links">
        <TaskButton task={dutyTask(me, now)} primary={!onDuty} />
        {timeOffTasks(me, now).map((task) => (
          <TaskButton key={task.verb} task={task} />
        ))}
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
