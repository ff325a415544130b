import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Api, hasCode } from "./data/api.ts";
import { type Entry, forgetCode, type Link } from "./data/entry.ts";
import { type Session, signIn } from "./data/session.ts";
import { isStorageBlocked } from "./data/storage.ts";
import { Button } from "./parts/button.tsx";
import { Brand } from "./parts/header.tsx";
import { ErrorLine } from "./parts/text.tsx";
import type { Field, Values } from "./tasks/fields.ts";
import { Form } from "./tasks/form.tsx";
import { capital, ROLES } from "./words.ts";

const TOKEN: Field = { name: "token", label: "Token", type: "password" };

function StorageWarning(): VNode | null {
  if (!isStorageBlocked) return null;
  return (
    <p class="late">This browser blocks storage and cookies. Allow them here, or closing the page may sign you out.</p>
  );
}

function OwnersWayIn(): VNode {
  const [command, setCommand] = useState<string | null>(null);
  useEffect(() => {
    new Api().post<{ command: string | null }>("session/help").then(
      (help) => setCommand(help.command),
      () => {},
    );
  }, []);
  return (
    <p class="quiet">
      If you run the service, this prints a link on its machine: <code>{command ?? "bayline token link"}</code>
      {command === null && ". Add any --data, --redis or --queue that the service has."}
    </p>
  );
}

export function SignIn({ why, onSession }: { why: string | undefined; onSession(session: Session): void }): VNode {
  async function send({ token = "" }: Values): Promise<void> {
    onSession(await signIn({ token: token as string }));
  }
  return (
    <main class="sign-in">
      <Brand />
      <h2>Sign in</h2>
      {why && <ErrorLine text={capital(why)} />}
      <p class="quiet">Open a sign-in link from your foreman, or paste a link or a token.</p>
      <StorageWarning />
      <Form fields={[TOKEN]} verb="Sign in" send={send} />
      <OwnersWayIn />
    </main>
  );
}

interface LinkProps {
  link: Link;
  session: Session | undefined;
  onDone(entry: Entry): void;
}

export function OpenLink({ link, session, onDone }: LinkProps): VNode {
  function leave(entry: Entry): void {
    forgetCode();
    onDone(entry);
  }
  async function send(): Promise<void> {
    try {
      leave({ session: await signIn({ code: link.code }) });
    } catch (error) {
      if (!hasCode(error, "UNAUTHORIZED")) throw error;
      leave({ session, why: error.message });
    }
  }
  return (
    <main class="sign-in">
      <Brand />
      <h2>Sign in as {link.name}</h2>
      <p class="quiet">
        This link works once. If it has opened inside a scanner or a chat app, choose “Open in browser” first.
      </p>
      <StorageWarning />
      <Form fields={[]} verb="Sign in here" send={send}>
        {session && <Button onClick={() => leave({ session })}>Stay signed in as {session.name}</Button>}
      </Form>
    </main>
  );
}

export function Waiting(): VNode {
  return (
    <main class="sign-in">
      <Brand />
      <h2>Waiting for the service</h2>
      <ErrorLine text="The service can't answer just now. Leave this page open, and it will go on by itself." />
    </main>
  );
}

interface StillProps {
  why: string;
  session: Session;
  onStay(): void;
  onSignOut(): void;
}

/** Whoever opened the link meant this browser to become someone else, and must not walk away believing that it has. */
export function StillSignedIn({ why, session, onStay, onSignOut }: StillProps): VNode {
  return (
    <main class="sign-in">
      <Brand />
      <h2>That link did not sign you in</h2>
      <ErrorLine text={capital(why)} />
      <p>
        This browser is still signed in as <b>{session.name}</b>, who {ROLES[session.role].can}.
      </p>
      <div class="actions">
        <Button onClick={onSignOut} primary>
          Sign out
        </Button>
        <Button onClick={onStay}>Stay signed in</Button>
      </div>
    </main>
  );
}
