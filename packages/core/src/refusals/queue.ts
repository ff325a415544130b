// Refusals that concern the queue as a whole: its policy, clock, room and webhooks.
import { declared } from "./declare.ts";

export const QUEUE_REFUSALS = {
  risesAfterEscalation: declared({
    code: "VALIDATION",
    field: "minorRisesAfterMs",
    says: (_, nameOf) =>
      `${nameOf("minorRisesAfterMs")} must not be later than ${nameOf("minorEscalatesAfterMs")}: change both together`,
  }),
  clockNotManual: declared({
    code: "INVALID_STATE",
    says: () => "only a queue that was created with a manual clock can have its clock set",
  }),
  clockAlreadyRuns: declared({
    code: "CONFLICT",
    field: "clock",
    says: () => "this queue already runs on the server's clock: use a new queue for a manual one",
  }),
  redisFull: declared<{ address: string }>({
    code: "LIMIT",
    says: ({ address }) =>
      `Redis at ${address} is full, so it takes no new order, though work goes on: raise maxmemory, or shorten retention`,
  }),
  webhookNameTaken: declared<{ name: string }>({
    code: "CONFLICT",
    field: "name",
    says: ({ name }) => `there is already a webhook named ${name}: remove it, or use another name`,
  }),
  tooManyWebhooks: declared<{ most: number }>({
    code: "LIMIT",
    says: ({ most }) => `the queue already has ${most} webhooks: remove one, or fan out from one receiver`,
  }),
};
