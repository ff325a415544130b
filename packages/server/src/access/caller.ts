import { refusal } from "@bayline/core";
import { ROLES, type Role, type TokenRole } from "../state/tokens.ts";

/** Who is calling. */
export interface Caller {
  /** What events call them. */
  name: string;
  role: TokenRole;
  /** Undefined for every site. A mechanic has the roster's, or none once they have left it. */
  sites: string[] | undefined;
  /** With the role of that name, the person as whom they act. */
  mechanic?: string;
  tokenId: string;
  /** The token or session that it showed. */
  secret: string;
  isSession: boolean;
}

export const NOBODY: Caller = { name: "", role: "viewer", sites: [], tokenId: "", secret: "", isSession: false };

/** A mechanic ranks as a viewer. */
export function requireRole({ name, role }: Caller, least: Role, field?: string): void {
  if (ROLES.indexOf(role === "mechanic" ? "viewer" : role) >= ROLES.indexOf(least)) return;
  throw refusal("roleTooLow", { caller: name, role, least, field });
}

/** Whether the caller may use a route at all. Scripts then keep them to their own sites and jobs. */
export function requireAccess(caller: Caller, least: Role, { at, mechanics }: { at: string; mechanics?: true }): void {
  if (caller.sites?.length === 0 && !at.includes(" /v1/session")) {
    throw refusal("leftTheRoster", { mechanic: caller.mechanic ?? caller.name });
  }
  if (!(mechanics && caller.role === "mechanic")) requireRole(caller, least);
}
