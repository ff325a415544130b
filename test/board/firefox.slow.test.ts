import { Roster } from "bayline";
import { expect, test } from "vitest";
import { order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { lacks } from "../support/tools.ts";
import { startFirefox } from "./firefox.ts";

test.skipIf(lacks("firefox-esr"))("in Firefox, a mechanic signs in, stays signed in, and works a job", async () => {
  const { url, api, queue, producer } = await openServer();
  await new Roster(queue).add({ name: "m-12", site: "reno" });
  const drive = await startFirefox();
  const find = async (value) => Object.values(await drive("FindElement", { using: "xpath", value }))[0];
  const tap = async (which) =>
    drive("ElementClick", { id: await find(`//button[${which}][not(@aria-disabled="true")]`) });
  const reads = (text) => find(`//body[contains(., "${text}")]`);

  await drive("Navigate", { url: `${url}/#code=${(await api("POST /v1/mechanics/m-12/link")).body.code}` });
  await tap('.="Sign in here"');
  await reads("You have no job.");
  await drive("ExecuteScript", { script: "localStorage.clear()" });
  await drive("Refresh");
  await producer.enqueue(order("RO-1", "major", { vehicle: "T-7" }));
  await tap('@aria-label="Next job for m-12"');
  await tap('@aria-label="Start T-7"');
  await reads("With m-12, working");
  await tap('@aria-label="Complete T-7"');
  await drive("ElementSendKeys", { id: await find('//dialog//*[@name="note"]'), text: "new pads" });
  await tap('@type="submit"');
  await reads("Completed order RO-1.");
  expect(await queue.get("RO-1")).toMatchObject({ state: "completed", mechanic: "m-12", note: "new pads" });
});
