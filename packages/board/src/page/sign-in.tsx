import type { VNode } from "preact";
import { type Session, signIn } from "./data/session.ts";
import { Button } from "./parts/button.tsx";
import { Brand } from "./parts/header.tsx";
import { ErrorLine } from "./parts/text.tsx";
import type { Field, Values } from "./tasks/fields.ts";
import { Form } from "./tasks/form.tsx";
import { capital, ROLES } from "./words.ts";

const TOKEN: Field = { name: "token", label: "Token", type: "password" };

export function SignIn({ why, onSession }: { why: string | undefined; onSession(session: Session): void }): VNode {
  async function send({ token = "" }: Values): Promise<void> {
    onSession(await signIn({ token: token as string }));
  }
  return (
    <main class="sign-in">
      <Brand />
      <h2>Sign in</h2>
      {why && <ErrorLine text={capital(why)} />}
      <p class="quiet">Open a sign-in link from your foreman or from whoever runs the service, or paste a token.</p>
      <Form fields={[TOKEN]} verb="Sign in" send={send} />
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
