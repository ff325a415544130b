import { type Mechanic, nameKey, type Order, progressInWords } from "@bayline/core";
import type { VNode } from "preact";
import { useShop } from "../context.ts";
import { completeTask, nextTask, startTask } from "../tasks/floor.ts";
import { addMechanicTask, dutyTask } from "../tasks/roster.ts";
import type { Task } from "../tasks/task.ts";
import { capital, since, timesAt } from "../words.ts";
import { TaskButton } from "./button.tsx";
import { BandTag, GroundedTag, hasLongName, JobLine } from "./card.tsx";

/** The step that usually comes next. The others are in the drawer. */
function nextStepOf(mechanic: Mechanic, job: Order | undefined, now: number): Task {
  if (!mechanic.onDuty) return dutyTask(mechanic, now);
  if (job === undefined) return nextTask(mechanic);
  return job.startedAt === null ? startTask(job) : completeTask(job);
}

function progressOf(job: Order, now: number): string {
  if (job.mechanicOffDuty) return "Left mid-job";
  if (job.startOverdue) return `Not started in ${since(job.assignedAt as string, now)}`;
  return capital(progressInWords(job, timesAt(now)));
}

function Job({ job }: { job: Order }): VNode {
  const { snapshot, show } = useShop();
  return (
    <button type="button" class="job" onClick={() => show({ kind: "order", name: job.orderId })}>
      <span class="line wraps">
        <b class="vehicle">{job.vehicle}</b>
        {job.severityBand === "critical" && <BandTag order={job} />}
        <GroundedTag order={job} />
        {job.clashSites.length > 0 && (
          <span class="tag" data-tone="warning">
            Clash
          </span>
        )}
        <span class={job.mechanicOffDuty || job.startOverdue ? "progress late" : "progress"}>
          {progressOf(job, snapshot.now)}
        </span>
      </span>
      <JobLine order={job} />
    </button>
  );
}

function Row({ mechanic, job }: { mechanic: Mechanic; job: Order | undefined }): VNode {
  const { rights, snapshot, show } = useShop();
  return (
    <li class="mechanic" data-on={mechanic.onDuty} data-stacked={job !== undefined && hasLongName(job)}>
      <button type="button" class="name" onClick={() => show({ kind: "mechanic", name: mechanic.name })}>
        {mechanic.name}
      </button>
      {job ? (
        <Job job={job} />
      ) : (
        <span class="idle">{mechanic.onDuty ? "Free" : mechanic.hasTimeOff ? "Time off" : "Off duty"}</span>
      )}
      {rights.floor && <TaskButton task={nextStepOf(mechanic, job, snapshot.now)} />}
    </li>
  );
}

function rowsOf(mechanic: Mechanic): VNode[] {
  const jobs = mechanic.jobs.length > 0 ? mechanic.jobs : [undefined];
  // Keyed by position, so that the button keeps the focus from one job to the next.
  return jobs.map((job, place) => <Row key={`${place} ${mechanic.name}`} mechanic={mechanic} job={job} />);
}

export function Mechanics(): VNode {
  const shop = useShop();
  const { snapshot, rights } = shop;
  const { mechanics } = snapshot;
  const onDuty = mechanics.filter((mechanic) => mechanic.onDuty);
  const free = onDuty.filter(({ jobs }) => jobs.length === 0);
  const bySite = new Map<string, Mechanic[]>();
  for (const mechanic of mechanics) {
    bySite.set(nameKey(mechanic.site), [...(bySite.get(nameKey(mechanic.site)) ?? []), mechanic]);
  }
  return (
    <section class="mechanics" aria-label="Mechanics" data-watching={!rights.floor} tabIndex={-1}>
      <header>
        <h2>Mechanics</h2>
        <p>
          {onDuty.length - free.length} busy · {free.length} free · {mechanics.length - onDuty.length} off duty
        </p>
      </header>
      <div class="crews">
        {Array.from(bySite, ([key, crew]) => (
          <div key={key}>
            <h3>{crew[0]?.site}</h3>
            <ul>{crew.flatMap(rowsOf)}</ul>
          </div>
        ))}
        {mechanics.length === 0 && <p class="empty">Nobody is on the roster here</p>}
        {rights.floor && <TaskButton task={addMechanicTask(shop)} />}
      </div>
    </section>
  );
}
