// The pages behind the menu. Each one's address is `?office=ID`.
import type { VNode } from "preact";
import type { Rights } from "../data/session.ts";
import { AlertsPage } from "./alerts.tsx";
import { BackupsPage } from "./backups.tsx";
import { ExportPage } from "./export.tsx";
import { PlanPage } from "./plan/page.tsx";
import { PolicyPage } from "./policy.tsx";
import { ReportPage } from "./report.tsx";
import { SignInsPage } from "./sign-ins.tsx";
import { SpreadsheetPage } from "./spreadsheet/page.tsx";
import { WhatIfPage } from "./what-if.tsx";

interface OfficePage {
  id: string;
  title: string;
  Body(): VNode;
  /** Default: anyone may open it. */
  needs?: keyof Rights;
  isWide?: true;
}

const PAGES: readonly OfficePage[] = [
  { id: "plan", title: "Plan", Body: PlanPage, isWide: true },
  { id: "spreadsheet", title: "Bring a spreadsheet", Body: SpreadsheetPage, needs: "orders", isWide: true },
  { id: "report", title: "Report", Body: ReportPage, isWide: true },
  { id: "what-if", title: "What if", Body: WhatIfPage, isWide: true },
  { id: "export", title: "Export", Body: ExportPage },
  { id: "policy", title: "Policy", Body: PolicyPage },
  { id: "alerts", title: "Alerts", Body: AlertsPage, needs: "admin" },
  { id: "sign-ins", title: "Sign-ins", Body: SignInsPage, needs: "admin" },
  { id: "backups", title: "Backups", Body: BackupsPage, needs: "admin" },
];

export function officePagesFor(rights: Rights): OfficePage[] {
  return PAGES.filter(({ needs }) => needs === undefined || rights[needs]);
}
