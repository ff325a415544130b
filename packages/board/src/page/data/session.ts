import { Api, hasCode, Problem } from "./api.ts";
import { store, stored, unstore } from "./storage.ts";

export interface Session {
  /** The secret that stands in for the token. */
  session: string;
  name: string;
  role: "viewer" | "mechanic" | "producer" | "shop" | "admin";
  /** The sites that the token is limited to, if it is. */
  sites: string[] | null;
  /** With the mechanic role, whose page this is. */
  mechanic?: string | undefined;
  queue: string;
}

/** Which buttons to draw. The server decides what is allowed. */
export interface Rights {
  /** Add an order, and a note. */
  add: boolean;
  /** Edit, change severity, cancel and reopen; hold and resume what nobody holds; move a vehicle. */
  orders: boolean;
  /** Whatever involves a mechanic. */
  floor: boolean;
  /** The policy, and who may sign in. */
  admin: boolean;
}

const KEY = `bayline-session:${location.pathname}`;
/** Stored in place of a session until the server has ended it, so that its cookie can't bring it back meanwhile. */
const SIGNED_OUT = "null";
export const RETRY_MS = 3000;
export const SPENT_LINK = "This link has been used already, or is too old. Ask for a new one.";

export function rightsOf({ role }: Pick<Session, "role">): Rights {
  const floor = role === "shop" || role === "admin";
  return { add: role !== "viewer", orders: floor || role === "producer", floor, admin: role === "admin" };
}

export function savedSession(): Session | undefined {
  return JSON.parse(stored(KEY) ?? SIGNED_OUT) ?? undefined;
}

/** Browsers drop a page's storage sooner than a server's cookie. If this fails, the next load tries again. */
function keepInCookie({ session }: Session): void {
  new Api(session).post("session/keep", { https: location.protocol === "https:" }).catch(() => {});
}

/** Nobody waits for this. It goes on trying for as long as the page is open, and the next load takes it up again. */
async function endOnServer(secret: string): Promise<void> {
  try {
    await new Api(secret).call("DELETE", "session");
  } catch (error) {
    if (!hasCode(error, "UNAUTHORIZED")) return void setTimeout(() => endOnServer(secret), RETRY_MS);
  }
  if (stored(KEY) === SIGNED_OUT) unstore(KEY);
}

/** The session that this browser has, in its storage or else in its cookie. */
export async function findSession(): Promise<Session | undefined> {
  const saved = savedSession();
  if (saved) {
    keepInCookie(saved);
    return saved;
  }
  const hasSignedOut = stored(KEY) === SIGNED_OUT;
  const recalled = await new Api().post<Session | null>("session/recall");
  if (recalled && hasSignedOut) void endOnServer(recalled.session);
  else if (recalled) store(KEY, JSON.stringify(recalled));
  return savedSession();
}

export function signOut({ session }: Session): void {
  // Another tab may have signed in since, and its session is still good.
  if (savedSession()?.session === session) store(KEY, SIGNED_OUT);
  void endOnServer(session);
}

/** The new session takes the place of the browser's last one, which ends. */
export async function signIn(proof: { code: string } | { token: string }): Promise<Session> {
  const session = await new Api().post<Session>("session", proof).catch((error) => {
    if (!hasCode(error, "UNAUTHORIZED")) throw error;
    throw error.about.field === "code"
      ? new Problem(SPENT_LINK, { code: "UNAUTHORIZED" })
      : new Problem("This token is unknown, or has been revoked.", { field: "token" });
  });
  const replaced = savedSession();
  store(KEY, JSON.stringify(session));
  keepInCookie(session);
  if (replaced) signOut(replaced);
  return session;
}
