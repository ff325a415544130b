import { hash, randomBytes } from "node:crypto";
import { invalid, LIMITS, nameKey, nameSchema, namesSchema, parse, refusal } from "@bayline/core";
import { named, type Queue, storeOf } from "@bayline/store";
import { z } from "zod";
import accessScript from "./access.lua";

/** Each may do all that those before it may. */
export const ROLES = ["viewer", "producer", "shop", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** A mechanic is not among those roles. They are one person, who reads what a viewer does and works on their own jobs. */
export const TOKEN_ROLES = [...ROLES, "mechanic"] as const;
export type TokenRole = (typeof TOKEN_ROLES)[number];

/** Who events name when the token came from the environment. */
export const ENVIRONMENT_TOKEN_NAME = "BAYLINE_TOKEN";

/** Events already use these for something other than a stored token. */
const RESERVED_NAMES: readonly string[] = ["clock", ENVIRONMENT_TOKEN_NAME].map(nameKey);

export const someSitesSchema = namesSchema.refine(
  (sites) => sites.length > 0 && sites.length <= LIMITS.sitesPerOrder,
  `must name 1 to ${LIMITS.sitesPerOrder} sites, or be left out for all`,
);

export const tokenSchema = z.strictObject({
  name: nameSchema
    .refine((name) => !RESERVED_NAMES.includes(nameKey(name)), "is reserved: choose another")
    .describe("Recorded as `by` in the events that it causes."),
  role: z.enum(TOKEN_ROLES, `must be one of ${TOKEN_ROLES.join(", ")}`),
  mechanic: nameSchema.nullish().describe("With the mechanic role: the person on the roster as whom it acts."),
  sites: someSitesSchema.nullish().describe("It sees and changes only these sites' work. Default: every site's."),
});
export type TokenInput = z.input<typeof tokenSchema>;

export const grantSchema = z.object({
  name: z.string(),
  role: z.enum(TOKEN_ROLES),
  mechanic: z.string().optional().describe("With the mechanic role: the person as whom it acts."),
  sites: z.array(z.string()).nullable().describe("Null for every site."),
});
export const tokenInfoSchema = grantSchema.extend({ createdAt: z.iso.datetime() });
export type TokenInfo = z.output<typeof tokenInfoSchema>;

export function newSecret(prefix: string): string {
  return prefix + randomBytes(32).toString("base64url");
}

/** A secret has 256 random bits, so a fast hash is enough: there is nothing to guess. */
export function digestOf(secret: string | Buffer): string {
  return hash("sha256", secret);
}

export function decodeToken(json: string): TokenInfo {
  const { name, role, mechanic, sites, createdAt }: TokenInfo = JSON.parse(json);
  return { name, role, mechanic, sites, createdAt };
}

/** The result is the only place where the token ever appears. */
export async function createToken(queue: Queue, input: TokenInput): Promise<TokenInfo & { token: string }> {
  const { name, role, mechanic, sites = null } = parse(tokenSchema, input, "a token");
  if ((role === "mechanic") !== Boolean(mechanic)) {
    const problem = mechanic ? "goes only with the mechanic role" : "is required with the mechanic role";
    throw invalid("mechanic", problem);
  }
  if (role === "admin" && sites !== null) throw refusal("adminWithSites", {});
  const info: TokenInfo = { name, role, mechanic: mechanic ?? undefined, sites, createdAt: new Date().toISOString() };
  const token = newSecret("bl_token_");
  const naming = { id: digestOf(token), ...named(name), mechanicKey: info.mechanic && nameKey(info.mechanic) };
  await storeOf(queue).write(accessScript, {
    verb: "createToken",
    ...naming,
    json: JSON.stringify({ ...info, ...naming }),
  });
  return { ...info, token };
}

/** Its sessions and sign-in codes end with it. */
export async function revokeToken(queue: Queue, name: string): Promise<void> {
  await storeOf(queue).write(accessScript, { verb: "revokeToken", ...named(parse(nameSchema, name, "name")) });
}

/** The stored tokens by id, oldest first. */
export async function readTokens(queue: Queue): Promise<Map<string, TokenInfo>> {
  const store = storeOf(queue);
  const stored = await store.command((client) => client.hgetall(store.key("tokens")));
  const entries = Object.entries(stored).map(([id, json]) => [id, decodeToken(json)] as const);
  return new Map(entries.sort(([, one], [, other]) => one.createdAt.localeCompare(other.createdAt)));
}
