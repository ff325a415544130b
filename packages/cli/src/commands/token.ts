import { MINUTE } from "@bayline/core";
import { CODE_LIFETIME_MS } from "@bayline/server/state/sessions";
import { createToken, readTokens, revokeToken, type TokenInput } from "@bayline/server/state/tokens";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueue, withQueueToWrite } from "../connection.ts";
import { notice, print, printResult, say } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { formatTime } from "../times.ts";
import { addSiteOptions, word } from "../values.ts";

export const LINK_TERMS = `works once, within ${CODE_LIFETIME_MS / MINUTE} minutes`;
const fields = { name: "the token's name" };

export function environmentToken(): string | undefined {
  return process.env.BAYLINE_TOKEN?.trim() || undefined;
}

async function create(name: string, options: SharedOptions & Omit<TokenInput, "name">): Promise<void> {
  const { role, mechanic, sites } = options;
  const made = await withQueueToWrite(options, (queue) => createToken(queue, { name, role, mechanic, sites }));
  await printResult(options, made, () => {
    notice("Keep this token: only its hash is stored, so it can't be shown again.");
    print(made.token);
  });
}

async function list(options: SharedOptions): Promise<void> {
  const tokens = [...(await withQueue(options, (queue) => readTokens(queue))).values()];
  await printResult(options, tokens, () => {
    if (tokens.length === 0) say("No token is stored.");
    else {
      printTable(tokens, [
        { title: "TOKEN", value: ({ name }) => name },
        { title: "ROLE", value: ({ role, mechanic }) => (mechanic ? `${role} ${mechanic}` : role) },
        {
          title: "SITES",
          value: ({ sites, mechanic }) => sites?.join(", ") ?? (mechanic ? "the mechanic's" : "all"),
          shrinksTo: 20,
        },
        { title: "CREATED", value: ({ createdAt }) => formatTime(createdAt) },
      ]);
    }
  });
}

async function revoke(name: string, options: SharedOptions): Promise<void> {
  await withQueueToWrite(options, (queue) => revokeToken(queue, name));
  await printResult(options, { revoked: name }, () =>
    say(`Token ${name} is revoked, and its browsers are signed out, with any mechanics' phones that it signed in.`),
  );
}

async function printLink(name: string | undefined, options: SharedOptions & { url?: string }): Promise<void> {
  const { signInLink } = await import("@bayline/server");
  const link = await withQueueToWrite(options, (queue) =>
    signInLink(queue, { url: options.url, name, adminToken: environmentToken() }),
  );
  await printResult(options, { link }, () => {
    notice(`This link ${LINK_TERMS}.`);
    print(link);
  });
}

export function registerToken(program: Command): void {
  const token = addCommand(program, "token", {
    summary: "list, create and revoke the HTTP API's tokens, or print a sign-in link",
    examples: [
      "bayline token create telematics --role producer",
      "bayline token link",
      "bayline token revoke telematics",
    ],
  }).action(list);
  const creation = addCommand(token, "create <name>", {
    summary: "make a named token, and print it",
    examples: [
      "bayline token create telematics --role producer",
      "bayline token create reno-tablet --role shop --site reno",
      "bayline token create dana-phone --role mechanic --mechanic m-12",
    ],
    fields,
  })
    .requiredOption(
      "--role <role>",
      "viewer, producer, shop or admin; each may do all that the earlier ones may. Or mechanic",
      word,
    )
    .option("--mechanic <name>", "with the mechanic role, the person on the roster as whom it acts");
  addSiteOptions(creation, "limit it to this site; repeatable (default: every site)").action(create);
  addCommand(token, "list", { summary: "list the tokens", examples: ["bayline token list"] }).action(list);
  addCommand(token, "revoke <name>", {
    summary: "end a token, and sign its browsers out",
    examples: ["bayline token revoke reno-tablet"],
    fields,
  }).action(revoke);
  addCommand(token, "link [name]", {
    summary: "print a link that signs one browser in, as a named token or else as an admin",
    examples: ["bayline token link", "bayline token link reno-tablet --url https://bayline.example.com"],
    fields,
  })
    .option("--url <url>", "where the browser finds the service (default: where it was last started)")
    .action(printLink);
}
