import { generate } from "lean-qr";
import { toSvgPath } from "lean-qr/extras/svg";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Api } from "../data/api.ts";
import { span } from "../words.ts";

interface Link {
  /** Whom it signs in. */
  name: string;
  url: string;
  expiresInMs: number;
}

/** The blank border that a camera needs, in the code's own squares. */
const MARGIN = 4;
const OWN_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

function QrCode({ name, url }: Link): VNode {
  const code = generate(url);
  const side = code.size + 2 * MARGIN;
  return (
    <svg
      class="qr"
      viewBox={`${-MARGIN} ${-MARGIN} ${side} ${side}`}
      role="img"
      aria-label={`QR code that signs in ${name}`}
    >
      <path d={toSvgPath(code)} />
    </svg>
  );
}

function SignInLink({ link }: { link: Link }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [link]);
  return (
    <div class="sign-in-link" ref={box}>
      <QrCode {...link} />
      <p>
        Scan this, or open the link below, to sign in as <b>{link.name}</b>. It works once, within{" "}
        {span(link.expiresInMs)}.
      </p>
      <input
        type="text"
        readOnly
        aria-label="Sign-in link"
        value={link.url}
        onFocus={(event) => event.currentTarget.select()}
      />
      {OWN_MACHINE.test(location.hostname) && (
        <p class="late">
          You opened the board as {location.hostname}, which no other device can reach. Open it by this machine's
          network address, and make the link again.
        </p>
      )}
    </div>
  );
}

/** Asks the route at `path` for a link, and says so. */
export type MakeLink = (api: Api, path: string, name: string) => Promise<string>;

/** The latest link that was made here, ready to be drawn. It is forgotten with its panel. */
export function useSignInLink(): [shown: VNode | undefined, make: MakeLink] {
  const [link, setLink] = useState<Link>();
  async function make({ secret, onSignedOut }: Api, path: string, name: string): Promise<string> {
    setLink(undefined);
    // It goes with no idempotency key: the server gives no secret twice, and a link that nobody saw just runs out.
    const { code, expiresInMs } = await new Api(secret, onSignedOut).post<{ code: string; expiresInMs: number }>(path);
    setLink({ name, expiresInMs, url: `${location.origin}${location.pathname}#code=${code}` });
    return `Made a sign-in link for ${name}.`;
  }
  return [link && <SignInLink link={link} />, make];
}
