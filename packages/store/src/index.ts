export { type Archive, openArchive } from "./archive.ts";
export { clearFault, raiseFault } from "./attention/faults.ts";
export { oneLine } from "./attention/item.ts";
export { ATTENTION_KINDS, type AttentionKind, kindOf, ORDER_KINDS } from "./attention/kinds.ts";
export { lackOf } from "./attention/of-orders.ts";
export {
  type Attention,
  type AttentionItem,
  type AttentionOptions,
  type AttentionTotal,
  attentionOptionsSchema,
  attentionSchema,
  dismissItems,
  headingOf,
  itemIdsSchema,
  readAttention,
} from "./attention/read.ts";
export { forgetSource, MOST_TROUBLES, readSources, recordSync, type SyncAccount } from "./attention/sources.ts";
export { backUpQueue } from "./backup/back-up.ts";
export type { Backup } from "./backup/file.ts";
export { backupNameFor, type KeptBackup, keptBackupSchema, listBackups } from "./backup/folder.ts";
export { restoreQueue } from "./backup/restore.ts";
export { type ConnectOptions, connect, migrate, settingsOf } from "./connect.ts";
export { isOutage } from "./connection/failures.ts";
export type { Durability } from "./connection/server.ts";
export type { RedisClient } from "./connection/target.ts";
export { type CallContext, callerSites, sitesFor, withContext, withinSites } from "./context.ts";
export { encodeDetails } from "./kept-fields.ts";
export { bullPrefixOf, FORMAT } from "./keys.ts";
export type { Log, Logger } from "./logger.ts";
export { OlderFormatError } from "./migrations/formats.ts";
export { formatToMigrate, type Migration } from "./migrations/run.ts";
export { ANY_SITE, described, type Named, named, PROCESS_NAME, scopeOf } from "./names.ts";
export { plan } from "./plan.ts";
export { Queue, storeOf } from "./queue.ts";
export {
  type ComparedOrder,
  type KnownRow,
  readCompared,
  readLastRows,
  readOpenForDefects,
  readRowsOfSource,
} from "./reads/compare.ts";
export { type Page, pageSchema } from "./reads/cursor.ts";
export { type EventsOptions, eventIdSchema, eventsOptionsSchema, readChains, readEvents } from "./reads/events.ts";
export { type Explanation, explanationSchema } from "./reads/explain.ts";
export type { Head, History, PastEvent } from "./reads/histories.ts";
export { infoSchema, type QueueInfo, readInfo } from "./reads/info.ts";
export { type LeftOver, type ReviewOptions, readLeftOver } from "./reads/left-over.ts";
export { type ListOptions, listOptionsSchema, readList } from "./reads/list.ts";
export { readOrders, walk } from "./reads/orders.ts";
export { readPlan } from "./reads/plan.ts";
export { markTold, type RecentJob, readRecentJobs } from "./reads/recent-jobs.ts";
export { walkReports } from "./reads/reports.ts";
export { matchSwaps, readDuties, readMechanics, readRoster } from "./reads/roster.ts";
export { type Found, foundSchema, searchOrders } from "./reads/search.ts";
export {
  type BandStats,
  readStats,
  type SiteStats,
  type Stats,
  type StatsOptions,
  statsSchema,
} from "./reads/stats.ts";
export { isOpenTo } from "./reads/tallies.ts";
export { type VehicleReport, vehicleReportSchema } from "./reads/vehicle.ts";
export { searchVehicles, vehiclePageSchema, vehicleSearchSchema } from "./reads/vehicle-search.ts";
export { Store } from "./store.ts";
export { waitForWork } from "./watcher.ts";
export { correctOrder, encodeUpdate, retuneOrders } from "./writes/correct.ts";
export {
  type Claimed,
  type Claimer,
  claimerOf,
  claimOrders,
  type IdleHint,
  leaseMsOf,
  MOST_CLAIMS,
  type Step,
  takeStep,
  takeStepAndRead,
} from "./writes/dispatch.ts";
export { CHUNK_WEIGHT, enqueueReport, enqueueReports, type PreparedReport, prepareReport } from "./writes/enqueue.ts";
export { addMechanic, assignOrders, type Cause, changeDuty, locateVehicle, overrideOrder } from "./writes/floor.ts";
export { amendLeftOver, carryOutPlans, PlanChecker, setSources } from "./writes/sync.ts";
export type { SyncPlan } from "./writes/sync-plan.ts";
export { pruneQueue, resetClock, sweepQueue } from "./writes/upkeep.ts";
