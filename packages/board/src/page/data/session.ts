import { Api } from "./api.ts";

export interface Session {
  /** The secret that stands in for the token. */
  session: string;
  name: string;
  role: "viewer" | "producer" | "shop" | "admin";
  /** The sites that the token is limited to, if it is. */
  sites: string[] | null;
  queue: string;
}

/** Which buttons to draw. The server decides what is allowed. */
export interface Rights {
  /** Add, edit, retune, note, cancel and reopen; hold and resume what nobody holds. */
  orders: boolean;
  /** Whatever involves a mechanic. */
  floor: boolean;
}

const KEY = `bayline-session:${location.pathname}`;

export function rightsOf({ role }: Session): Rights {
  return { orders: role !== "viewer", floor: role === "shop" || role === "admin" };
}

export function savedSession(): Session | undefined {
  return JSON.parse(localStorage.getItem(KEY) ?? "null") ?? undefined;
}

export function forgetSession(): void {
  localStorage.removeItem(KEY);
}

export async function signIn(proof: { code: string } | { token: string }): Promise<Session> {
  const session = await new Api().post<Session>("session", proof);
  localStorage.setItem(KEY, JSON.stringify(session));
  return session;
}

/** The code of a sign-in link, which is then wiped from the address bar and the history. */
export function takeCode(): string | null {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code !== null) history.replaceState(null, "", location.pathname + location.search);
  return code;
}
