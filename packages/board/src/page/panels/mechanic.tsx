import { describeShifts, isFree, MINUTE, nameKey } from "@bayline/core";
import type { VNode } from "preact";
import { useShop } from "../context.ts";
import { TaskButton } from "../parts/button.tsx";
import { Cards } from "../parts/card.tsx";
import { useSignInLink } from "../parts/sign-in-link.tsx";
import { nextTask } from "../tasks/floor.ts";
import {
  dutyTask,
  editMechanicTask,
  phoneTask,
  removeMechanicTask,
  signOutPhonesTask,
  timeOffTasks,
} from "../tasks/roster.ts";
import { dutyOf, span } from "../words.ts";
import { Facts } from "./facts.tsx";

export function MechanicPanel({ name }: { name: string }): VNode {
  const shop = useShop();
  const { snapshot, rights } = shop;
  const [link, makeLink] = useSignInLink();
  const mechanic = snapshot.mechanics.find((one) => nameKey(one.name) === nameKey(name));
  if (mechanic === undefined) return <p>Not on the roster here.</p>;
  const { site, skills, bands, capacity, shifts, jobs, minutesWorked } = mechanic;
  return (
    <>
      <Facts
        facts={{
          Duty: dutyOf(mechanic, snapshot.now),
          Shift: describeShifts(shifts),
          Site: site,
          Skills: skills.join(", ") || "None listed",
          "Kept for": bands.join(", "),
          "Jobs at once": capacity > 1 && String(capacity),
          Worked: minutesWorked > 0 && `${span(minutesWorked * MINUTE)} since coming on duty`,
        }}
      />
      {rights.floor && (
        <div class="actions">
          {isFree(mechanic) && <TaskButton task={nextTask(mechanic)} primary />}
          {timeOffTasks(mechanic, snapshot.now).map((task) => (
            <TaskButton key={task.verb} task={task} />
          ))}
          <TaskButton task={dutyTask(mechanic, snapshot.now)} />
          <TaskButton task={editMechanicTask(mechanic, shop)} />
          <TaskButton task={removeMechanicTask(mechanic)} />
        </div>
      )}
      <h3>Jobs</h3>
      {jobs.length > 0 ? <Cards orders={jobs} /> : <p>None.</p>}
      {rights.floor && (
        <>
          <h3>Their own page</h3>
          <p class="quiet">
            On a phone, {mechanic.name} can start, hold and complete their own jobs, and take the next.
          </p>
          <div class="actions">
            <TaskButton task={phoneTask(mechanic, makeLink)} />
            <TaskButton task={signOutPhonesTask(mechanic)} />
          </div>
          {link}
        </>
      )}
    </>
  );
}
