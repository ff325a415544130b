import { labelOf, messageOf } from "@bayline/core";
import type { ComponentChildren, TargetedEvent, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../data/api.ts";
import { refusalOnBoard } from "../data/refusals.ts";
import { ErrorLine } from "../parts/text.tsx";
import { FieldRow } from "./field.tsx";
import { type Field, type Values, valuesOf } from "./fields.ts";

interface Props {
  fields: Field[];
  /** Undefined when there is no longer anything to send. */
  verb: string | undefined;
  /** Its button has just changed its meaning, and ignores presses for a moment. */
  isPaused?: boolean;
  send(values: Values): Promise<void>;
  /** More buttons. */
  children?: ComponentChildren;
}

/** The API names an input by its path, such as "shift.days" or "sites.0". */
function fieldAt(fields: Field[], path: string | undefined): Field | undefined {
  return fields.find(({ name }) => name === path || path?.split(".").includes(name));
}

/** The server does the checking, and its answer is shown beside the field that it names. */
export function Form({ fields, verb, isPaused, send, children }: Props): VNode {
  const form = useRef<HTMLFormElement>(null);
  const id = useId();
  const [error, setError] = useState<unknown>();
  const [busy, setBusy] = useState(false);
  const [isUnsaved, setUnsaved] = useState(false);
  const isSending = useRef(false);
  const touched = useRef(new Set<string>());
  const about = error instanceof Problem ? error.about : {};
  const atFault = fieldAt(fields, about.field);
  const label = (path: string): string => fieldAt(fields, path)?.label ?? labelOf(path);
  const message = refusalOnBoard(about.refusal, label) ?? messageOf(error);
  useLayoutEffect(() => {
    const control = form.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    control?.closest("details")?.setAttribute("open", "");
    control?.focus();
    form.current?.querySelector('[role="alert"]')?.scrollIntoView({ block: "center" });
  }, [error]);

  async function submit(event: TargetedEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (isSending.current || isPaused || verb === undefined) return;
    isSending.current = true;
    setBusy(true);
    try {
      await send(valuesOf(event.currentTarget, fields));
      setError(undefined);
      setUnsaved(false);
    } catch (caught) {
      setError(caught);
    }
    isSending.current = false;
    setBusy(false);
  }

  /** A box that the person has set stays as they set it. */
  function followTyping({ target }: TargetedEvent<HTMLFormElement>): void {
    const { name, value } = target as HTMLInputElement;
    touched.current.add(name);
    setUnsaved(true);
    const ticks = fields.find((field) => field.name === name)?.ticks;
    if (ticks === undefined || (value !== "" && touched.current.has(ticks))) return;
    (form.current?.elements.namedItem(ticks) as HTMLInputElement).checked = value !== "";
  }

  function rowOf(field: Field): VNode {
    const place = fields.indexOf(field);
    return (
      <FieldRow key={field.name} field={field} id={`${id}-${place}`} error={field === atFault ? message : undefined} />
    );
  }
  const rare = fields.filter((field) => field.rare);
  return (
    <form
      ref={form}
      class="form"
      noValidate
      aria-busy={busy}
      data-unsaved={isUnsaved}
      onSubmit={submit}
      onInput={followTyping}
    >
      {fields.filter((field) => !field.rare).map(rowOf)}
      {rare.length > 0 && (
        <details>
          <summary>More</summary>
          <div class="form">{rare.map(rowOf)}</div>
        </details>
      )}
      {error !== undefined && !atFault && <ErrorLine text={message} />}
      <div class="actions">
        {verb && (
          <button type="submit" class="button primary" aria-disabled={busy || isPaused}>
            {verb}
          </button>
        )}
        {children}
      </div>
    </form>
  );
}
