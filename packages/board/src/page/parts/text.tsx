import type { VNode } from "preact";

/** A paragraph for each text. */
export function paragraphs(texts: readonly string[], style: "quiet" | "late"): VNode[] {
  return texts.map((text) => (
    <p key={text} class={style}>
      {text}
    </p>
  ));
}

export function ErrorLine({ text }: { text: string }): VNode {
  return (
    <p class="error" role="alert">
      {text}
    </p>
  );
}
