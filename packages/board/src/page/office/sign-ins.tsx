import type { VNode } from "preact";
import { type Shop, useReading, useShop } from "../context.ts";
import { hasCode, pathTo } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import { rightsOf, type Session } from "../data/session.ts";
import { Pending } from "../panels/pending.tsx";
import { TaskButton } from "../parts/button.tsx";
import { type MakeLink, useSignInLink } from "../parts/sign-in-link.tsx";
import { sitesIntent } from "../tasks/doubts.ts";
import type { Field, Values } from "../tasks/fields.ts";
import type { Task } from "../tasks/task.ts";
import { ROLES } from "../words.ts";

type Token = Pick<Session, "name" | "role" | "sites" | "mechanic">;

function linkTask({ name }: Token, makeLink: MakeLink): Task {
  const send = (attempt: Attempt): Promise<string> => makeLink(attempt, pathTo("tokens", name, "link"), name);
  return { verb: "Make a link", title: `Make a link for ${name}`, send };
}

function revokeTask({ name, role }: Token): Task {
  async function send(attempt: Attempt): Promise<string> {
    await attempt.call("DELETE", pathTo("tokens", name));
    return `${name} can no longer sign in.`;
  }
  const phones = rightsOf({ role }).floor
    ? ` Every mechanic's phone that ${name} signed in is signed out too, and will need a new link.`
    : "";
  const about = `Every screen that is signed in under this name is signed out, and any program that uses its token stops.${phones}`;
  return { verb: "Revoke", title: `Revoke ${name}`, about, fields: [], send };
}

function addTokenTask({ snapshot, site }: Shop, makeLink: MakeLink): Task {
  const choices = Object.entries(ROLES)
    .filter(([role]) => role !== "mechanic")
    .map(([value, { name, can }]) => ({ value, label: `${name}: ${can}` }));
  const boardsSites = site ? [site] : undefined;
  const fields: Field[] = [
    {
      name: "name",
      label: "Name",
      hint: "A person or a screen. An order's history shows this name beside what they do.",
    },
    { name: "role", label: "Role", type: "radio", choices, initial: "viewer" },
    {
      name: "sites",
      label: "Site",
      type: "names",
      optional: true,
      initial: boardsSites,
      suggestions: snapshot.background.sites,
      hint: "Blank: every site. An admin always has every site.",
    },
  ];
  async function send(attempt: Attempt, values: Values): Promise<string> {
    const name = values.name as string;
    // The site that the form filled in is only a suggestion, and not one for an admin.
    const sites = values.role === "admin" && values.sites === boardsSites ? undefined : values.sites;
    // If an earlier try made the token but its answer was lost, the server refuses to repeat the token's secret.
    // That does no harm here, where people sign in by a link and the secret is never used.
    await attempt.post("tokens", { ...values, sites }).catch((error) => {
      if (!hasCode(error, "CONFLICT") || error.about.refusal?.name !== "secretNotKept") throw error;
    });
    return makeLink(attempt, pathTo("tokens", name, "link"), name);
  }
  const title = "Add a person or a wall";
  return { verb: title, title, confirm: "Add", fields, intent: sitesIntent, send };
}

function TokenRow({ token, makeLink }: { token: Token; makeLink: MakeLink }): VNode {
  const { session } = useShop();
  const { name, role, sites, mechanic } = token;
  const whose = mechanic ? ` ${mechanic}` : `, ${sites?.join(" and ") ?? "every site"}`;
  return (
    <li>
      <p>
        <b>{name}</b> {name === session.name && <span class="tag">You</span>}
        <br />
        <span class="quiet">{ROLES[role].name + whose}</span>
      </p>
      <TaskButton task={linkTask(token, makeLink)} />
      {name !== session.name && <TaskButton task={revokeTask(token)} />}
    </li>
  );
}

export function SignInsPage(): VNode {
  const shop = useShop();
  const [link, makeLink] = useSignInLink();
  const reading = useReading((api): Promise<{ tokens: Token[] }> => api.get("tokens"));
  return (
    <>
      <p class="quiet">
        Each person and each wall screen signs in once, with a link. For a mechanic's phone, open the mechanic on the
        board.
      </p>
      <div class="actions">
        <TaskButton task={addTokenTask(shop, makeLink)} primary />
      </div>
      {link}
      <Pending reading={reading} />
      <ul class="rows">
        {reading.value?.tokens.map((token) => (
          <TokenRow key={token.name} token={token} makeLink={makeLink} />
        ))}
      </ul>
    </>
  );
}
