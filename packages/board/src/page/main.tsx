import { render, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { forgetAddress } from "./address.ts";
import { Board } from "./board.tsx";
import { type Entry, findEntry } from "./data/entry.ts";
import { RETRY_MS, type Session, savedSession, signOut } from "./data/session.ts";
import { ignoreRepeats } from "./repeats.ts";
import { OpenLink, SignIn, StillSignedIn, Waiting } from "./sign-in.tsx";
import { followTheme } from "./theme.ts";

function App(): VNode | null {
  const [entry, setEntry] = useState<Entry | "waiting">();
  useEffect(() => {
    let retry: ReturnType<typeof setTimeout> | undefined;
    function enter(): void {
      clearTimeout(retry);
      findEntry().then(setEntry, () => {
        setEntry("waiting");
        retry = setTimeout(enter, RETRY_MS);
      });
    }
    enter();
    addEventListener("hashchange", enter);
  }, []);
  if (entry === undefined) return null;
  if (entry === "waiting") return <Waiting />;
  const { session, link, why } = entry;
  if (link) return <OpenLink key={link.code} link={link} session={session} onDone={setEntry} />;
  if (session === undefined) return <SignIn why={why} onSession={(made) => setEntry({ session: made })} />;

  function leave(ended: Session, reason?: string): void {
    signOut(ended);
    const next = savedSession();
    // The last answers to a board that has gone must not disturb the one that took its place.
    setEntry((shown) =>
      shown !== "waiting" && !shown?.link && shown?.session?.session === ended.session
        ? { session: next, why: next ? undefined : reason }
        : shown,
    );
  }
  const onSignOut = (): void => {
    forgetAddress();
    leave(session);
  };
  if (why)
    return <StillSignedIn why={why} session={session} onStay={() => setEntry({ session })} onSignOut={onSignOut} />;
  const onEnded = (): void => leave(session, "This sign-in has ended.");
  return <Board key={session.session} session={session} onEnded={onEnded} onSignOut={onSignOut} />;
}

// old-browser.js has taken this away if the page can't work here.
const root = document.getElementById("board");
if (root) {
  followTheme();
  ignoreRepeats();
  render(<App />, root);
}
