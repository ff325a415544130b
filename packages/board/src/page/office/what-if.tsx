import { isAmong } from "@bayline/core";
import {
  ABOUT_BRACKETS,
  differenceInWords,
  differenceTable,
  needInWords,
  staffingTable,
  type WhatIf,
  whyNoneIsEnough,
} from "@bayline/simulate/browser";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useShop } from "../context.ts";
import { patiently } from "../data/api.ts";
import { DeclaredTable } from "../parts/declared-table.tsx";
import { paragraphs } from "../parts/text.tsx";
import type { Field, Values } from "../tasks/fields.ts";
import { Form } from "../tasks/form.tsx";

interface Question {
  change: "add" | "remove";
  shop: string;
  days: number;
  staffFor: number;
}

function fieldsFor(sites: readonly string[]): Field[] {
  const changes = [
    { value: "add", label: "One more mechanic" },
    { value: "remove", label: "One mechanic fewer" },
  ];
  return [
    { name: "change", label: "With", choices: changes, initial: "add" },
    { name: "shop", label: "At", choices: sites.map((site) => ({ value: site, label: site })), initial: sites[0] },
    { name: "days", label: "Days to look back", type: "number", initial: 90 },
    { name: "staffFor", label: "On-time goal, %", type: "number", initial: 90 },
  ];
}

function Answer({
  question,
  whatIf: { runs, staffing, caveat, assumptions },
}: {
  question: Question;
  whatIf: WhatIf;
}): VNode {
  const reasons = whyNoneIsEnough(staffing?.sites ?? []);
  return (
    <>
      {caveat && <p class="late">{caveat}</p>}
      <p class="verdict" role="status">
        {differenceInWords(runs, question.days)}
      </p>
      <DeclaredTable table={differenceTable(runs)} />
      {staffing && (
        <>
          <p class="verdict">{needInWords(staffing, runs[0])}</p>
          <DeclaredTable table={staffingTable(staffing, runs[0])} />
        </>
      )}
      {reasons.length > 0 && paragraphs([ABOUT_BRACKETS, ...reasons], "quiet")}
      <details>
        <summary>What this assumes</summary>
        {paragraphs(assumptions, "quiet")}
      </details>
    </>
  );
}

export function WhatIfPage(): VNode {
  const { api, site, snapshot } = useShop();
  const [answer, setAnswer] = useState<{ question: Question; whatIf: WhatIf }>();
  const sites = snapshot.background.sites.filter((name) => snapshot.mechanics.some((one) => isAmong(one.site, [name])));
  async function send(values: Values): Promise<void> {
    const question = values as unknown as Question;
    const { change, shop, days, staffFor } = question;
    setAnswer(undefined);
    const whatIf = await api.get<WhatIf>("what-if", { site, [change]: shop, days, staffFor }, patiently());
    setAnswer({ question, whatIf });
  }
  if (sites.length === 0) return <p>Nobody is on the roster here. Add your mechanics, and then ask again.</p>;
  return (
    <>
      <p>
        Your past orders are worked through again, once with today's mechanics and once with a change. Nothing on the
        board is touched.
      </p>
      <div class="in-a-row what-if">
        <Form fields={fieldsFor(sites)} verb="Work it out" send={send} />
      </div>
      {answer && <Answer {...answer} />}
    </>
  );
}
