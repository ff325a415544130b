// Refusals that concern the queue as a whole: its policy, clock, room, backups and webhooks.
import { counted } from "../text.ts";
import { declared } from "./declare.ts";

export const QUEUE_REFUSALS = {
  risesAfterEscalation: declared({
    code: "VALIDATION",
    field: "minorRisesAfterMs",
    says: (_, nameOf) =>
      `${nameOf("minorRisesAfterMs")} must not be later than ${nameOf("minorEscalatesAfterMs")}: change both together`,
  }),
  retentionWouldDelete: declared<{ count: number }>({
    code: "CONFLICT",
    field: "retentionMs",
    says: ({ count }) => `so short a retention will delete ${counted(count, "closed order")} for good`,
    cure: (nameOf) => `take a backup first, and then use ${nameOf("mayDelete")}`,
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
  nothingToBackUp: declared({
    code: "NOT_FOUND",
    says: () => "this queue has never been written to, so there is nothing to back up: check its name and its Redis",
  }),
  backupCutOff: declared({
    code: "CONNECTION",
    says: () => "the backup lost touch with the queue part of the way through: take it again",
  }),
  olderQueueChanged: declared({
    code: "INVALID_STATE",
    says: () =>
      "the queue has an older format, and changed during the backup: stop the older release's processes, or let its migration end",
  }),
  queueNotEmpty: declared({
    code: "CONFLICT",
    says: (_, nameOf) =>
      `this queue is not empty: name another with ${nameOf("queue")}, or add ${nameOf("replace")}, which backs this one up first`,
  }),
  mayNotEmptyQueue: declared({
    code: "INVALID_STATE",
    says: (_, nameOf) =>
      `this Redis user may not delete the queue's keys: add +unlink to its ACL, or name an empty queue with ${nameOf("queue")}`,
  }),
  restoreCutOff: declared({
    code: "CONNECTION",
    says: () => "Redis has lost part of what was restored, as it may in a failover: run the restore again",
  }),
  restoreOvertaken: declared({
    code: "CONFLICT",
    says: () => "another restore has taken this queue over",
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
