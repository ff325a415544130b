// A browser may drop what a page has stored, as Safari does after a week, but it keeps a cookie that a server has set. So a
// cookie holds a spare copy of the session. It admits no request, so no other page can act through the browser. But a
// browser also sends it to the same path on the host's other ports, and a server there could use the session.
import { DAY, SECOND } from "@bayline/core";
import type { FastifyRequest } from "fastify";
import { digestOf } from "../state/tokens.ts";

/** The longest that browsers allow. The session ends by its own rules. */
const LIFETIME_MS = 400 * DAY;

/** A host's ports share their cookies, and each may have a board. A proxy may leave the port out of `Host`, but not of `Origin`. */
function cookieName({ headers }: FastifyRequest): string {
  return `bayline-${digestOf(headers.origin ?? headers.host ?? "").slice(0, 8)}`;
}

/** With no `Path`, a browser sends it only to the folder of the route that set it, whatever prefix a proxy adds. */
export function cookieFor(request: FastifyRequest, session: string, isHttps: boolean): string {
  const terms = `Max-Age=${LIFETIME_MS / SECOND}; HttpOnly; SameSite=Strict${isHttps ? "; Secure" : ""}`;
  return `${cookieName(request)}=${session}; ${terms}`;
}

/** `SameSite` lets a neighbouring subdomain's page send the cookie, though not read the answer. It gets none all the same. */
export function sessionInCookie(request: FastifyRequest): string | undefined {
  const { cookie = "", "sec-fetch-site": asker = "same-origin" } = request.headers;
  if (asker !== "same-origin") return undefined;
  return new RegExp(`(?:^|; *)${cookieName(request)}=(bl_session_[\\w-]+)`).exec(cookie)?.[1];
}
