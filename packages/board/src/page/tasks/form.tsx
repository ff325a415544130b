import { messageOf } from "@bayline/core";
import type { ComponentChildren, TargetedEvent, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../data/api.ts";
import { ErrorLine } from "../parts/text.tsx";
import { inShopWords } from "../words.ts";
import { FieldRow } from "./field.tsx";
import { type Field, type Values, valuesOf } from "./fields.ts";

interface Props {
  fields: Field[];
  verb: string;
  send(values: Values): Promise<void>;
  /** More buttons. */
  children?: ComponentChildren;
}

/** The server does the checking, and its answer is shown beside the field that it names. */
export function Form({ fields, verb, send, children }: Props): VNode {
  const form = useRef<HTMLFormElement>(null);
  const id = useId();
  const [error, setError] = useState<unknown>();
  const [busy, setBusy] = useState(false);
  const isSending = useRef(false);
  const path = error instanceof Problem ? (error.about.field?.split(".") ?? []) : [];
  const atFault = fields.find(({ name }) => path.includes(name) || path.join(".") === name);
  useLayoutEffect(() => {
    const control = form.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    control?.closest("details")?.setAttribute("open", "");
    control?.focus();
    form.current?.querySelector('[role="alert"]')?.scrollIntoView({ block: "center" });
  }, [error]);

  async function submit(event: TargetedEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (isSending.current) return;
    isSending.current = true;
    setBusy(true);
    try {
      await send(valuesOf(event.currentTarget, fields));
      setError(undefined);
    } catch (caught) {
      setError(caught);
    }
    isSending.current = false;
    setBusy(false);
  }

  function rowOf(field: Field): VNode {
    const [first, ...rest] = messageOf(error).split(" ");
    const message = inShopWords([first === path.join(".") ? field.label : first, ...rest].join(" "));
    const place = fields.indexOf(field);
    return (
      <FieldRow key={field.name} field={field} id={`${id}-${place}`} error={field === atFault ? message : undefined} />
    );
  }
  const rare = fields.filter((field) => field.rare);
  return (
    <form ref={form} class="form" noValidate aria-busy={busy} onSubmit={submit}>
      {fields.filter((field) => !field.rare).map(rowOf)}
      {rare.length > 0 && (
        <details>
          <summary>More</summary>
          <div class="form">{rare.map(rowOf)}</div>
        </details>
      )}
      {error !== undefined && !atFault && <ErrorLine text={inShopWords(messageOf(error))} />}
      <div class="actions">
        <button type="submit" class="button primary" aria-disabled={busy}>
          {verb}
        </button>
        {children}
      </div>
    </form>
  );
}
