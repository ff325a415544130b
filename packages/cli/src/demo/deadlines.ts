import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { counted, DAY } from "@bayline/core";
import { planTables } from "@bayline/insight";
import { startServer, Webhooks } from "@bayline/server";
import { plan } from "@bayline/store";
import { nowOf } from "../order-flags.ts";
import { printDeclared } from "../terminal/declared-table.ts";
import { print, say } from "../terminal/output.ts";
import { TIMES } from "../times.ts";
import { inspection } from "./fleet.ts";
import type { Theatre } from "./theatre.ts";

export async function hardDeadline(theatre: Theatre): Promise<object> {
  await theatre.begin("A hard deadline goes ahead of routine work");
  const { queue, producer } = theatre;
  const { orderId } = await producer.enqueue(inspection("RO-904", "T-70", (await nowOf(queue)) + 3 * DAY));
  const place = await theatre.placeOf(orderId);
  const passed = (await queue.stats({ sites: ["reno"] })).waiting - place;
  theatre.say(
    `A truck's inspection expires in 3 days. ${orderId} is new and only minor, but that date must be met, ` +
      `so it takes place ${place}, ahead of ${counted(passed, "older order")}:`,
  );
  await theatre.showLine("reno", 3);
  return { orderId, place, passed };
}

export async function planAhead(theatre: Theatre): Promise<object> {
  await theatre.begin("The plan sees trouble coming");
  const { queue, producer } = theatre;
  const now = await nowOf(queue);
  const { orderId } = await producer.enqueue(inspection("RO-905", "T-71", now + 2 * DAY));
  await producer.defer(orderId, { reason: "windshield on order", until: now + 4 * DAY });
  const planned = await plan(queue, { sites: ["reno"] });
  const tables = planTables(planned, TIMES);
  theatre.say(
    `Another inspection, ${orderId}, is put on hold until a windshield comes. ` +
      "The plan works out who will do what at reno, and when:",
  );
  theatre.show(() => printDeclared(tables.jobs));
  theatre.say(`It finds ${counted(planned.atRisk.length, "hard deadline")} that will be missed:`);
  theatre.show(() => printDeclared(tables.atRisk));
  return { jobs: planned.jobs.map((job) => job.orderId), atRisk: planned.atRisk.map((risk) => risk.orderId) };
}

export async function alert(theatre: Theatre): Promise<object> {
  await theatre.begin("An alert tells the foreman");
  const { queue } = theatre;
  const messages: string[] = [];
  const receiver = createServer(async (request, response) => {
    // A request breaks off if the demo is stopped while it is being sent.
    messages.push(await text(request).catch(() => ""));
    response.end();
  });
  try {
    await once(receiver.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
    await new Webhooks(queue).add({ name: "foreman", url, alerts: "text" });
    theatre.say(
      "Nobody has to watch for that. Bayline sends what needs a person to Slack, Teams or a phone. " +
        `Here it goes to the demo's own receiver, at ${url}, which gets:`,
    );
    await startServer(queue, { port: 0, scheduler: false, delivery: { lookEveryMs: 200 } });
    const message = await theatre.until("an alert", async () => messages[0]);
    theatre.show(() => {
      print("");
      for (const line of message.split("\n")) say(line, "  ");
      print("");
    });
    theatre.say("While the service runs, that link opens the order on the board.");
    return { message };
  } finally {
    receiver.close();
  }
}
