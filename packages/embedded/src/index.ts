export { findRedis, type OnNotice } from "./binary.ts";
export { durableConfig, newPassword, type RedisConfig, redisUrl } from "./config.ts";
export { backupsDir, defaultDataDir } from "./folders.ts";
export { keepEmbedded } from "./keeper.ts";
export { type Embedded, openEmbedded, stopEmbedded } from "./lasting.ts";
export { launchRedis, type RedisProcess } from "./launch.ts";
export { spawnLeashed } from "./leash.ts";
export { isPortFree, LOOPBACK } from "./ports.ts";
export { startThrowaway } from "./throwaway.ts";
