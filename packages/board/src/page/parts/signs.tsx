import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useShop } from "../context.ts";
import type { View } from "../data/feed.ts";
import type { Notice } from "../tasks/runner.ts";
import { capital, dateAndTime } from "../words.ts";
import { Button } from "./button.tsx";

const NOTICE_MS = 12_000;

export function StaleSign({ view: { snapshot, trouble } }: { view: View }): VNode | null {
  if (trouble === undefined) return null;
  return (
    <p class="sign stale" role="alert">
      <strong>
        {snapshot
          ? `Out of date: this is the queue as of ${dateAndTime(snapshot.now, snapshot.now)}`
          : "Nothing to show"}
      </strong>
      <span>{capital(trouble)} Trying again…</span>
    </p>
  );
}

/** A site in the address that is misspelt, or is not this person's, must not pass for a quiet shop. */
export function SiteSign(): VNode | null {
  const { address, session, site, snapshot } = useShop();
  const isUnknown = address.site !== "" && site === "";
  const isUnstaffed = site !== "" && snapshot.mechanics.length === 0 && snapshot.background.hasRoster;
  const { unheardOf } = snapshot.background;
  if (!isUnknown && unheardOf.length > 0) {
    return (
      <p class="sign" role="alert">
        <b>
          This sign-in is for “{unheardOf.join("” and “")}”, where there is no order or mechanic. Is it spelt right?
        </b>
      </p>
    );
  }
  if (!isUnknown && !isUnstaffed) return null;
  const unknown = session.sites
    ? `This sign-in is not for “${address.site}”, so all your own sites are shown.`
    : `No open order or mechanic is at “${address.site}”, so all sites are shown.`;
  return (
    <p class="sign" role="alert">
      <b>{isUnknown ? unknown : `Nobody is on the roster at “${site}”. Is that the site you meant?`}</b>
      <Button onClick={() => address.amend({ site: "" })}>{isUnknown ? "Dismiss" : "Show all sites"}</Button>
    </p>
  );
}

function NoticeLine({ notice }: { notice: Notice }): VNode {
  const { tasks } = useShop();
  const dismiss = (): void => tasks.dismiss(notice);
  useEffect(() => {
    const timer = notice.failed ? undefined : setTimeout(dismiss, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  function retry(): void {
    dismiss();
    notice.retry?.();
  }
  return (
    <p class="notice" data-failed={notice.failed}>
      <span>{notice.text}</span>
      {notice.retry && <Button onClick={retry}>Try again</Button>}
      <Button onClick={dismiss}>Dismiss</Button>
    </p>
  );
}

/** What came of the last action, and of any that failed. */
export function Notices(): VNode {
  return (
    <div class="notices" role="status">
      {useShop().tasks.notices.map((notice) => (
        <NoticeLine key={notice.text} notice={notice} />
      ))}
    </div>
  );
}
