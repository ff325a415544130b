import { STATUS_CODES } from "node:http";
import { claimSchema, eventSchema, orderSchema, policySchema, storedOrderSchema } from "@bayline/core";
import { statsSchema } from "@bayline/store";
import { z } from "zod";
import manifest from "../../../../package.json" with { type: "json" };
import { takesIfMatch } from "./preconditions.ts";
import { PROBLEM_TYPE, problemSchema } from "./problem.ts";
import { partsOf, type Route } from "./route.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** These get names, so that a generated client has one type for each. */
const COMPONENTS = new Map<unknown, string>([
  [storedOrderSchema, "Order"],
  [orderSchema, "OrderInput"],
  [claimSchema, "Claim"],
  [eventSchema, "Event"],
  [statsSchema, "Stats"],
  [policySchema, "Policy"],
  [problemSchema, "Problem"],
]);

const PROBLEMS: Record<number, string> = {
  400: "The input is malformed; `field` says where.",
  401: "The token is missing, unknown or revoked.",
  403: "The token's role or sites do not allow this.",
  404: "There is no such thing, or it is another site's.",
  409: "It contradicts what is stored, or the claim has ended.",
  412: "The order has changed since the version in If-Match.",
  413: "A limit was passed.",
  429: "Other large bodies fill the instance. Nothing was written: send it again after Retry-After.",
  503: "Redis is away or full. Nothing was written, unless the code is OUTCOME_UNKNOWN or `results` says so.",
};

/** Always as input, which leaves an answer's objects open, so that a client survives a new field. */
function jsonSchemaOf(schema: z.ZodType, expanded?: unknown): JsonSchema {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => {
      const name = zodSchema === expanded ? undefined : COMPONENTS.get(zodSchema);
      if (name !== undefined) {
        for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
        jsonSchema.$ref = `#/components/schemas/${name}`;
      }
      // In JSON a Date is its text.
      if (zodSchema instanceof z.ZodDate) Object.assign(jsonSchema, { type: "string", format: "date-time" });
      // The pattern only spells the format out, at great length.
      if (jsonSchema.format === "date-time") delete jsonSchema.pattern;
    },
  });
  return json;
}

function headersOf(route: Route): Record<string, string> {
  const repeat = route.secret ? "is refused, since the answer holds a secret" : "gets the first answer";
  return {
    ...route.headers,
    ...(!route.at.startsWith("GET") && { "Idempotency-Key": `For 15 minutes, a repeat with this key ${repeat}.` }),
    ...(takesIfMatch(route) && { "If-Match": "The `version` of each order named, in quotes, as it was last seen." }),
  };
}

function parametersOf(route: Route): object[] {
  const { parameter } = partsOf(route);
  const text = { type: "string" };
  const encoding = `Percent-encoded. Clients rewrite "." and "..", so send those as "-" with \`?${parameter}=\`.`;
  const query = Object.entries((route.query && jsonSchemaOf(route.query).properties) ?? {});
  return [
    ...(parameter ? [{ name: parameter, in: "path", required: true, description: encoding, schema: text }] : []),
    ...query.map(([name, schema]) => ({ name, in: "query", description: Object(schema).description, schema })),
    ...Object.entries(headersOf(route)).map(([name, description]) => ({
      name,
      in: "header",
      description,
      schema: text,
    })),
  ];
}

function contentOf(answer: z.ZodType | string, type: string = "application/json"): object {
  return typeof answer === "string"
    ? { [answer]: { schema: { type: "string" } } }
    : { [type]: { schema: jsonSchemaOf(answer) } };
}

function refusalsOf(route: Route): string[] {
  const applies: Record<string, boolean> = { 412: takesIfMatch(route), 429: Boolean(route.body ?? route.passes) };
  if (route.role !== "public") return Object.keys(PROBLEMS).filter((status) => applies[status] ?? true);
  return route.body === undefined ? ["503"] : ["400", "401", "409", "413", "503"];
}

function responsesOf(route: Route): object {
  const { answers, problem } = route;
  const successes = Object.entries(answers).map(([status, answer]) => [
    status,
    { description: STATUS_CODES[status], content: answer === null ? undefined : contentOf(answer) },
  ]);
  const problems = refusalsOf(route).map((status) => [status, { $ref: `#/components/responses/${status}` }]);
  const own = problem && { 400: { description: PROBLEMS[400], content: contentOf(problem, PROBLEM_TYPE) } };
  return { ...Object.fromEntries([...successes, ...problems]), ...own };
}

function operationOf(route: Route): object {
  const body = route.body ?? route.passes;
  const isPublic = route.role === "public";
  return {
    operationId: route.name,
    summary: route.summary,
    description: isPublic
      ? "It needs no token."
      : `It needs at least the ${route.role} role${route.mechanics ? ", or the mechanic role" : ""}.`,
    security: isPublic ? [] : undefined,
    parameters: parametersOf(route),
    requestBody: body && { required: !body.safeParse({}).success, content: contentOf(body) },
    responses: responsesOf(route),
  };
}

export function describeApi(routes: readonly Route[]): { openapi: string } & Record<string, unknown> {
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const { method, path } = partsOf(route);
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(route) };
  }
  const schemas = Array.from(COMPONENTS, ([schema, name]) => [name, jsonSchemaOf(schema as z.ZodType, schema)]);
  const responses = Object.entries(PROBLEMS).map(([status, description]) => [
    status,
    { description, content: contentOf(problemSchema, PROBLEM_TYPE) },
  ]);
  return {
    openapi: "3.1.0",
    info: { title: "Bayline", version: manifest.version, description: manifest.description },
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
      schemas: Object.fromEntries(schemas),
      responses: Object.fromEntries(responses),
    },
  };
}
