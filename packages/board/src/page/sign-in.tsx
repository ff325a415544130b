import type { VNode } from "preact";
import { type Session, signIn } from "./data/session.ts";
import { Brand } from "./parts/header.tsx";
import { Form } from "./tasks/form.tsx";
import type { Field, Values } from "./tasks/task.ts";
import { capital } from "./words.ts";

interface Props {
  why: string | undefined;
  onSession(session: Session): void;
}

const TOKEN: Field = { name: "token", label: "Token", type: "password" };

export function SignIn({ why, onSession }: Props): VNode {
  async function send({ token = "" }: Values): Promise<void> {
    onSession(await signIn({ token }));
  }
  return (
    <main class="sign-in">
      <Brand />
      <h2>Sign in</h2>
      {why && (
        <p class="error" role="alert">
          {capital(why)}
        </p>
      )}
      <p class="quiet">Open a sign-in link from whoever runs the service, or paste a token.</p>
      <Form fields={[TOKEN]} verb="Sign in" send={send} />
    </main>
  );
}
