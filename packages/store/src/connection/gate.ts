import { DurabilityError } from "@bayline/core";
import type { Redis } from "ioredis";
import { KEY_NAMES } from "../keys.ts";
import { ReplicasMissing } from "./failures.ts";
import type { Locator } from "./locator.ts";
import { type Rights, rightsOf, writeRefusal } from "./permissions.ts";
import { inspect, onlineReplicas, requireFit, responsiveReplicas, WITHOUT_WAIT } from "./server.ts";
import type { StoreSettings } from "./settings.ts";

/** How long writes go by a finding that replicas are missing, before one of them looks again. */
const SHORTAGE_MS = 250;

/** What the server last said of its settings, its replicas and this user, and so whether a write may be sent. */
export class Gate {
  /** How many replicas must have a write before it is acknowledged. */
  replicas: number;
  /** Writes may be sent. If not, `refusal` says why. */
  open = false;
  /** The primary has lost a replica, which may have been promoted in its place. */
  deserted = false;
  private rights: Rights = { denied: [], readOnly: false };
  private responsive = 0;
  private mostResponsive = 1;
  private checkedAt = 0;

  constructor(
    private readonly settings: StoreSettings,
    private readonly locator: Locator,
    private readonly closed: AbortSignal,
  ) {
    this.replicas = settings.replicas ?? (settings.target.sentinel ? 1 : 0);
  }

  /** Throws if this server, or this user, is not fit for the queue. */
  async check(client: Redis, fresh: boolean): Promise<void> {
    const where = this.locator.description;
    const { name, durability, replicas } = this.settings;
    const [facts, rights, listed] = await Promise.all([
      inspect(client),
      rightsOf(client, name, fresh || !this.open ? KEY_NAMES : ["meta"]),
      this.locator.clustered ? this.locator.learnCluster(client) : undefined,
    ]);
    // A user who can't write is never told that an order is safe, and needs no say in the server's settings.
    requireFit(facts, rights.readOnly ? "unchecked" : durability, where);
    if (rights.denied.length > 0 && !rights.readOnly && durability !== "unchecked") {
      throw writeRefusal(rights, name, where);
    }
    const responsive = responsiveReplicas(facts);
    if (replicas === undefined && !rights.readOnly) {
      // Once a replica has been seen, at least one is always required. Losing the last is no reason to acknowledge writes
      // without one.
      const least = Math.min(1, this.replicas + onlineReplicas(facts));
      this.replicas = Math.max(least, await this.promotable(responsive, listed, fresh));
    }
    if (this.replicas > 0 && !facts.canWait && !rights.readOnly && durability !== "unchecked") {
      const { problem, cure } = WITHOUT_WAIT;
      throw new DurabilityError(`Redis at ${where} could lose orders: ${problem}. To fix it, ${cure}`);
    }
    this.rights = rights;
    this.responsive = responsive ?? this.replicas;
    this.mostResponsive = Math.max(this.mostResponsive, responsive ?? 0);
    this.deserted = (responsive ?? 0) < this.mostResponsive;
    // A claim that is applied but never confirmed would cost its order a lease and a failure, again and again.
    this.open = rights.denied.length === 0 && this.responsive >= this.replicas;
    this.checkedAt = performance.now();
  }

  /** Takes note of a replica that has joined since the last check. */
  confirmedBy(count: number): void {
    if (this.settings.replicas === undefined && this.locator.roams) this.replicas = count;
  }

  refusal(): Error {
    const where = this.locator.description;
    if (this.rights.denied.length > 0) return writeRefusal(this.rights, this.settings.name, where);
    return new ReplicasMissing(
      `${this.responsive} of the ${this.replicas} replicas required are keeping up`,
      performance.now() - this.checkedAt > SHORTAGE_MS,
    );
  }

  /**
   * How many replicas could take the primary's place by themselves. All must confirm a write: after one is promoted, the
   * others follow the old primary for a while, and what only they confirm is then thrown away.
   */
  private async promotable(
    responsive: number | undefined,
    listed: number | undefined,
    fresh: boolean,
  ): Promise<number> {
    if (this.locator.clustered) return Math.max(listed ?? this.replicas, responsive ?? 0);
    if (!this.settings.target.sentinel) return 0;
    if (responsive === undefined || responsive === 0) return this.replicas;
    if (!fresh && responsive >= this.replicas) return responsive;
    // Asked after the primary, so that a promotion which took a replica from its count can't be missed.
    const { calm, replicas } = await this.locator.pollSentinels(this.closed);
    return calm ? responsive : Math.max(responsive, replicas, this.replicas);
  }
}
