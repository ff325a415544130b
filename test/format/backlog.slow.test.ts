import { connect } from "bayline";
import { expect, test } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import { cli } from "../support/cli.ts";
import { afterUse, MINUTE, startRedis, waitFor } from "../support/index.ts";
import { loadBacklog, QUEUE_NAME, sampleKey } from "./samples.ts";

const COUNT = 200_000;

test(
  "200,000 orders migrate whole through a kill -9 of the command, and then of Redis",
  async () => {
    const server = await startRedis({ config: { "auto-aof-rewrite-percentage": "0" } });
    const redis = server.client();
    await loadBacklog(redis, COUNT);
    const bayline = cli({ queue: QUEUE_NAME, redis: server.url });
    const untilPast = (breaches) =>
      waitFor(async () => (await redis.zcard(sampleKey("breaches"))) > breaches, "the migration to get on", 2 * MINUTE);

    for (const [breaches, killsRedis] of [
      [COUNT / 10, false],
      [COUNT / 3, true],
    ]) {
      const program = await bayline.start("migrate");
      await untilPast(breaches);
      await Promise.all([program.kill(), killsRedis && server.restart()]);
      const format = await waitFor(
        () => redis.hget(sampleKey("meta"), "format").catch(() => null),
        "Redis",
        2 * MINUTE,
      );
      expect(format).toBe("1-to-2");
    }
    expect(await Promise.all([bayline.json("migrate"), bayline.json("migrate")])).toMatchObject([{ to: 3 }, { to: 3 }]);

    const queue = await connect({ redis: server.url, queue: QUEUE_NAME, migrate: false });
    afterUse(() => queue.close());
    expect(await checkAgreement(queue)).toEqual([]);
    expect((await queue.stats()).waiting).toBe(COUNT + 4);
  },
  10 * MINUTE,
);
