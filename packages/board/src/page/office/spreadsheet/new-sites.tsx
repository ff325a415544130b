// A misspelt site would keep its orders off their shop's board, so a file's new sites are asked about, as a form's are.
import type { Doubt } from "@bayline/core";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useReading } from "../../context.ts";
import type { Api } from "../../data/api.ts";
import { Pending } from "../../panels/pending.tsx";
import { Button } from "../../parts/button.tsx";
import { paragraphs } from "../../parts/text.tsx";
import { Tick } from "./tick.tsx";
import type { Result } from "./upload.ts";

/** The most that the server takes in one call. */
const SITES_AT_ONCE = 64;
/** With more new sites than this, they can all be ticked at one press. */
const FEW_SITES = 3;

async function doubtsAbout(api: Api, { overview }: Result): Promise<Doubt[]> {
  const sites = [...new Set(overview.bySites.flatMap(({ sites }) => sites))];
  const doubts: Doubt[] = [];
  for (let from = 0; from < sites.length; from += SITES_AT_ONCE) {
    const site = sites.slice(from, from + SITES_AT_ONCE);
    doubts.push(...(await api.get<{ doubts: Doubt[] }>("doubts", { site })).doubts);
  }
  return doubts;
}

/** Shows its child, the button that syncs, only once every new site has its tick. */
export function AfterNewSites({ result, children }: { result: Result; children: VNode }): VNode {
  const [tries, setTries] = useState(1);
  const [ticked, setTicked] = useState<readonly Doubt[]>([]);
  const reading = useReading((api) => doubtsAbout(api, result), tries);
  const doubts = reading.value;
  if (doubts === undefined) {
    return (
      <div class="links">
        <Pending reading={reading} />
        {reading.error && <Button onClick={() => setTries(tries + 1)}>Try again</Button>}
      </div>
    );
  }
  return (
    <>
      {doubts.length > FEW_SITES ? (
        <p class="late">This file has {doubts.length} sites that are new to the board.</p>
      ) : (
        paragraphs(
          doubts.map(({ message }) => message),
          "late",
        )
      )}
      {doubts.length > 0 && (
        <div class="links">
          {doubts.map((doubt) => (
            <Tick
              key={doubt.consent}
              label={doubt.consent}
              isOn={ticked.includes(doubt)}
              onTick={(isOn) => setTicked(isOn ? [...ticked, doubt] : ticked.filter((other) => other !== doubt))}
            />
          ))}
          {doubts.length > FEW_SITES && <Button onClick={() => setTicked(doubts)}>They are all new</Button>}
        </div>
      )}
      {ticked.length === doubts.length ? (
        children
      ) : (
        <p>To sync, tick each site that is really new. Correct a misspelt one in the file, and drop the file again.</p>
      )}
    </>
  );
}
