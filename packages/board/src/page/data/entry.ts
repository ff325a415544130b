// What the page opens on. A link is only looked at here, since a chat's preview or a scanner's own browser loads it too.
import { Api, hasCode } from "./api.ts";
import { findSession, type Session, SPENT_LINK } from "./session.ts";

export interface Link {
  code: string;
  /** Whom it signs in. */
  name: string;
}

export interface Entry {
  session?: Session | undefined;
  /** One that is waiting for a tap. */
  link?: Link;
  /** Why the board is not shown. */
  why?: string | undefined;
}

/** Until then the code stays in the address, so that "Open in browser" carries it along. */
export function forgetCode(): void {
  history.replaceState(null, "", location.pathname + location.search);
}

/** Throws while the service or its Redis is away. */
export async function findEntry(): Promise<Entry> {
  const session = await findSession();
  const code = /^#code=([\w-]{0,200})/.exec(location.hash)?.[1];
  if (code === undefined) return { session };
  try {
    const fresh = await new Api().post<{ name: string } | null>("session/peek", { code, session: session?.session });
    if (fresh) return { session, link: { code, name: fresh.name } };
    // This is the link that signed this browser in, as a wall's start page is.
    forgetCode();
    return { session };
  } catch (error) {
    if (!hasCode(error, "UNAUTHORIZED")) throw error;
    forgetCode();
    return { session, why: SPENT_LINK };
  }
}
