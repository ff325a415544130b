import { scryptSync, timingSafeEqual } from "node:crypto";
import { ConnectionError, DAY, isAmong, messageOf, SECOND, ValidationError } from "@bayline/core";
import type { Store } from "@bayline/store";
import { Problem } from "../http/problem.ts";
import { extendSession, type Identity, identify, SESSION_LIFETIME_MS } from "../state/sessions.ts";
import { digestOf, ENVIRONMENT_TOKEN_NAME } from "../state/tokens.ts";
import { within } from "../within.ts";
import type { Caller } from "./caller.ts";

/** Longer than the largest retune blocks Redis. */
const PATIENCE_MS = 3 * SECOND;

export function checkEnvironmentToken(token: string): void {
  if (!/^[!-~]{1,1024}$/.test(token)) {
    throw new ValidationError(
      "BAYLINE_TOKEN must be ASCII with no spaces, to fit in a header: try `openssl rand -hex 32`",
    );
  }
}

/** What the sessions of BAYLINE_TOKEN name it by in Redis. A person chose it, so it gets a slow hash. */
export function environmentTokenId(token: string, queueName: string): string {
  checkEnvironmentToken(token);
  return scryptSync(token, `bayline:${queueName}`, 32).toString("hex");
}

/** Says who a secret belongs to. Nothing is cached, so a revocation holds on every instance from the next request. */
export class Authenticator {
  private readonly environment: { digest: Buffer; id: string } | undefined;
  private away = false;

  constructor(
    private readonly store: Store,
    environmentToken: string | undefined,
  ) {
    if (environmentToken === undefined) return;
    const id = environmentTokenId(environmentToken, store.settings.name);
    this.environment = { digest: Buffer.from(digestOf(environmentToken)), id };
  }

  async admit(secret: string | undefined): Promise<Caller> {
    if (secret === undefined) throw new Problem("UNAUTHORIZED", "send a token, as `Authorization: Bearer TOKEN`");
    const { environment } = this;
    const isEnvironment =
      environment !== undefined && timingSafeEqual(environment.digest, Buffer.from(digestOf(secret)));
    // BAYLINE_TOKEN asks too, though not about itself, so that it gets the same quick answer in an outage.
    const found = await this.ask(isEnvironment ? "" : secret);
    const tokenId = isEnvironment ? environment.id : found.tokenId;
    const token =
      tokenId === environment?.id ? { name: ENVIRONMENT_TOKEN_NAME, role: "admin" as const, sites: null } : found.token;
    if (token === undefined) {
      throw new Problem("UNAUTHORIZED", "the token is unknown or revoked, or the session has ended: sign in again");
    }
    // At most one write a day for a session. If it fails, the next request tries again.
    if ((found.leftMs ?? Infinity) < SESSION_LIFETIME_MS - DAY) await extendSession(this.store, secret).catch(() => {});
    const { name, role, sites } = token;
    const caller = { name, role, sites: sites ?? undefined, tokenId, secret, isSession: found.leftMs !== undefined };
    if (found.mechanic === undefined) return caller;
    const { name: mechanic, site } = found.mechanic;
    return {
      ...caller,
      // A phone that a foreman signed in is the mechanic's, and reaches no further than the foreman's token does.
      name: role === "mechanic" ? name : mechanic,
      role: "mechanic",
      mechanic,
      sites: site !== undefined && isAmong(site, caller.sites) ? [site] : [],
    };
  }

  /** Runs a script, and throws within moments unless Redis answers. */
  async requireRedis(): Promise<void> {
    await this.ask("");
  }

  private async ask(secret: string): Promise<Identity> {
    const { logger } = this.store.settings;
    try {
      // Twice, since the first try may only have found that an old connection is dead.
      const asked = identify(this.store, secret).catch(() => identify(this.store, secret));
      const identity = await within(PATIENCE_MS, asked, () => new ConnectionError("Redis does not answer"));
      if (this.away) logger?.info("Redis is back");
      this.away = false;
      return identity;
    } catch (error) {
      if (!this.away) logger?.error(messageOf(error));
      this.away = true;
      // The cause names Redis's address, and this caller may be anyone.
      throw new Problem("CONNECTION", "the service can't use its Redis, and nothing was changed: try again shortly");
    }
  }
}
