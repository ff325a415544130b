import { expect, test } from "vitest";
import { openServer } from "../support/server.ts";

const fileOf = (...rows) => Buffer.from(["WO,Unit,Priority,Status", ...rows].join("\n")).toString("base64");
const WILDCARDS = { bands: { P1: "critical", "*": "minor" }, statuses: { "*": "completed" } };

test("a remembered wildcard stands for the values that it met, and any other is asked about", async () => {
  const { api, queue } = await openServer();
  const upload = async (file, mapping?) => (await api("POST /v1/files/sync", { file, mapping })).body;
  const monday = fileOf("1,T1,P1,Open", "2,T2,P3,Open", "3,T3,P3,COMP");
  expect((await upload(monday, WILDCARDS)).questions).toEqual([]);
  expect(await upload(monday)).toMatchObject({ remembered: true, questions: [] });

  const tuesday = fileOf("1,T1,P1,Awaiting tow", "2,T2,P3,COMP", "4,T4,,Open", "5,T5,Critical,Open");
  const { questions, mapping } = await upload(tuesday);
  expect(questions).toMatchObject([
    { setting: "statuses", values: ["Awaiting tow"] },
    { setting: "bands", values: ["", "Critical"], suggested: { Critical: "critical" } },
  ]);
  expect((await api("POST /v1/files/import", { file: tuesday })).body.questions).toEqual(questions);
  expect((await queue.get("1")).state).toBe("waiting");

  Object.assign(mapping.statuses, { "Awaiting tow": "open" });
  Object.assign(mapping.bands, { "": "major", Critical: "critical" });
  expect((await upload(tuesday, mapping)).questions).toEqual([]);
  expect((await queue.stats()).lanes).toMatchObject({ critical: 2, major: 1, minor: 0 });
  expect((await upload(tuesday)).questions).toEqual([]);
});

test("an upload that nobody watches can have a new value stop only its own row", async () => {
  const { api } = await openServer();
  const [file, bands] = [fileOf("1,T1,P1,Open", "2,T2,P9,Open"), { P1: "critical" }];
  const upload = async (mapping) => (await api("POST /v1/files/sync", { file, mapping })).body;
  expect((await upload({ bands })).questions).toMatchObject([{ values: ["P9"] }]);
  expect((await upload({ bands, newValues: "reject" })).result.outcomes).toMatchObject({ created: 1, rejected: 1 });
});
