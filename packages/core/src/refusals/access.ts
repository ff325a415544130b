// Refusals of what a sign-in may do. `caller` is its name.
import { declared } from "./declare.ts";

export const ACCESS_REFUSALS = {
  roleTooLow: declared<{ caller: string; role: string; least: string; field: string | undefined }>({
    code: "FORBIDDEN",
    field: ({ field }) => field,
    says: ({ caller, field }, nameOf) =>
      `${caller} may not ${field === undefined ? "do this" : `use ${nameOf(field)}`}`,
    cure: (_, { role, least }) => `it needs the ${least} role, and their token has the ${role} role`,
  }),
  notOwnSite: declared<{ caller: string; sites: readonly string[]; site: string; field: string }>({
    code: "FORBIDDEN",
    field: ({ field }) => field,
    says: ({ caller, sites, site }) =>
      `${caller} acts only for ${sites.join(" and ")}: ask someone who acts for ${site}`,
  }),
  leftTheRoster: declared<{ mechanic: string }>({
    code: "FORBIDDEN",
    says: ({ mechanic }) => `${mechanic} is not on the roster that this sign-in is for: ask the foreman`,
  }),
  notYourJob: declared<{ id: string }>({
    code: "FORBIDDEN",
    field: "orderId",
    says: ({ id }) => `order ${id} is not your job: ask the foreman`,
  }),
  actsForAnother: declared<{ caller: string; mechanic: string }>({
    code: "FORBIDDEN",
    field: "mechanic",
    says: ({ caller, mechanic }) => `${caller} has a mechanic's sign-in, and can't act for ${mechanic}`,
  }),
  idInUseElsewhere: declared<{ id: string }>({
    code: "FORBIDDEN",
    field: "orderId",
    says: ({ id }, nameOf) => `${nameOf("orderId")} ${id} is in use at another site: use a new one`,
  }),
  orderWithOtherSite: declared<{ id: string }>({
    code: "FORBIDDEN",
    field: "orderId",
    says: ({ id }) => `order ${id} is with a mechanic of another site: ask that site`,
  }),
  sitesBeyondOwn: declared<{ caller: string }>({
    code: "FORBIDDEN",
    field: "sites",
    says: ({ caller }) =>
      `this change concerns a site that ${caller} does not act for: ask someone who acts for every site`,
  }),
  onOtherRoster: declared<{ mechanic: string }>({
    code: "FORBIDDEN",
    field: "mechanic",
    says: ({ mechanic }) => `${mechanic} is on another site's roster: ask that site, or use another name`,
  }),
  /** The same for another site's mechanic as for nobody, so that a caller with some sites learns no names. */
  notOnOwnRoster: declared<{ mechanic: string }>({
    code: "FORBIDDEN",
    field: "mechanic",
    says: ({ mechanic }) => `${mechanic} is not on your sites' roster: check the name`,
  }),
  strangerNotAllowed: declared<{ mechanic: string }>({
    code: "FORBIDDEN",
    field: "site",
    says: ({ mechanic }) => `${mechanic} is not on the roster`,
    cure: (nameOf) => `add the mechanic, or give their ${nameOf("site")}`,
  }),
  strangerAtOtherSite: declared<{ caller: string; site: string }>({
    code: "FORBIDDEN",
    field: "site",
    says: ({ caller, site }) => `${caller} can't give work to someone at ${site}`,
  }),
  nameHasOtherWork: declared<{ mechanic: string }>({
    code: "FORBIDDEN",
    field: "name",
    says: ({ mechanic }) => `${mechanic} has another site's work: use another name`,
  }),
  vehicleInOtherHands: declared<{ vehicle: string }>({
    code: "FORBIDDEN",
    field: "id",
    says: ({ vehicle }) => `a mechanic of another site has a job on vehicle ${vehicle}: ask that site`,
  }),
  vehicleAtOtherSite: declared<{ vehicle: string }>({
    code: "FORBIDDEN",
    field: "id",
    says: ({ vehicle }) => `another site has vehicle ${vehicle}, or work on it: record its arrival at your site first`,
  }),
  signInNameTaken: declared<{ name: string }>({
    code: "CONFLICT",
    field: "name",
    says: ({ name }) => `there is already a sign-in named ${name}: revoke it, or use another name`,
  }),
  tooManySignIns: declared<{ most: number }>({
    code: "LIMIT",
    says: ({ most }) => `the queue already has ${most} sign-ins: revoke some`,
  }),
  adminWithSites: declared({
    code: "VALIDATION",
    field: "sites",
    says: () => "an admin can't be limited to some sites, since they could make a wider sign-in",
    cure: (nameOf) => `leave ${nameOf("sites")} out, or use the shop role`,
  }),
  secretNotKept: declared({
    code: "CONFLICT",
    field: "Idempotency-Key",
    says: () => "this has been asked for already, and an answer that holds a secret is given only once",
    cure: () => "remove what the first request made, if anything, and ask again with a new Idempotency-Key",
  }),
  noSuchSignIn: declared<{ name: string }>({
    code: "NOT_FOUND",
    field: "name",
    says: ({ name }) => `there is no sign-in named ${name}`,
    cure: () => "list the tokens to see their names",
  }),
};
