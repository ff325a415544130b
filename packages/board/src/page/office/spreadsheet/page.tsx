import { messageOf } from "@bayline/core";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useReading, useShop } from "../../context.ts";
import { hasCode, Problem } from "../../data/api.ts";
import { Pending } from "../../panels/pending.tsx";
import { Button } from "../../parts/button.tsx";
import type { Field, Values } from "../../tasks/fields.ts";
import { Form } from "../../tasks/form.tsx";
import { handedOver, useDroppedFile } from "./dropped.ts";
import { Preview, type StepProps } from "./preview.tsx";
import { askAbout } from "./questions.ts";
import { type AnsweredFile, readFile, sendFile, type Upload } from "./upload.ts";

function Chooser({ name, onFile }: { name: string | undefined; onFile(file: File): void }): VNode {
  function choose(input: HTMLInputElement): void {
    if (input.files?.[0]) onFile(input.files[0]);
    // So that the same file can be chosen again once it has been mended.
    input.value = "";
  }
  return (
    <label class="drop" data-small={name !== undefined}>
      <b>{name ?? "Drop a file here, or choose one"}</b>
      <span class="quiet">
        {name ? "Drop or choose another file" : "Excel, CSV or JSON, with a row for each order"}
      </span>
      <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

function SourceQuestion({ reading: { upload, answer }, preview }: StepProps): VNode {
  const choices = answer.knownSources.map((name) => ({ value: name, label: name }));
  const isFirst = choices.length === 0;
  const known: Field = {
    name: "known",
    label: "One that is known",
    type: "radio",
    choices,
    optional: true,
    initial: answer.source,
  };
  const named: Field = {
    name: "source",
    label: isFirst ? "Its name" : "Or a new one",
    optional: !isFirst,
    initial: isFirst ? "Shop spreadsheet" : undefined,
  };
  async function send(values: Values): Promise<void> {
    const source = (values.source ?? values.known) as string | undefined;
    if (source === undefined) throw new Problem("Choose one, or name a new one.", { field: known.name });
    await preview({ ...upload, source, asksSource: false });
  }
  return (
    <>
      <h3 tabIndex={-1}>Where is this file from?</h3>
      <p class="quiet">
        Name the system or the list. A file changes only the orders that came from the same source, so give each shop's
        own list a name of its own. You are asked once.
      </p>
      <Form fields={isFirst ? [named] : [known, named]} verb="Go on" send={send} />
    </>
  );
}

function Questions({ reading: { upload, answer }, preview, redo }: StepProps): VNode {
  const asked = askAbout(answer.questions);
  const send = (values: Values): Promise<void> => preview({ ...upload, mapping: asked.answer(answer.mapping, values) });
  return (
    <>
      <h3 tabIndex={-1}>What the file leaves unclear</h3>
      <p class="quiet">Your answers are remembered for the next such file.</p>
      <Form fields={asked.fields} verb="Go on" send={send}>
        <Button onClick={() => redo({ ...upload, mapping: {} })}>Start again</Button>
      </Form>
    </>
  );
}

/** Shows the server's latest answer, as a question or a preview, scrolled to its top. */
function Step(props: StepProps): VNode {
  const { upload, answer } = props.reading;
  const step = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    step.current?.querySelector("h3")?.focus({ preventScroll: true });
    step.current?.closest(".panel")?.scrollTo(0, 0);
  }, []);
  const Body = answer.source === null || upload.asksSource ? SourceQuestion : answer.result ? Preview : Questions;
  return (
    <div ref={step} class="step">
      <Body {...props} />
    </div>
  );
}

/** For a file that the server has refused. The button is offered only once a trial has shown that it would help. */
function WithoutEarlierAnswers({ upload, redo }: { upload: Upload; redo: StepProps["redo"] }): VNode | null {
  const afresh = { ...upload, mapping: {} };
  const trial = useReading((api) => sendFile(api, afresh, true), "once");
  return trial.value ? <Button onClick={() => redo(afresh)}>Try without my earlier answers</Button> : null;
}

export function SpreadsheetPage(): VNode {
  const { api } = useShop();
  const [reading, setReading] = useState<AnsweredFile & { step: number }>();
  const [pending, setPending] = useState<{ error?: string; isRefusal?: boolean }>();
  /** The file that was last sent, kept so that it can be sent again after a failure. */
  const [held, setHeld] = useState<Upload>();
  const latest = useRef<unknown>(undefined);

  function onReading({ upload, answer }: AnsweredFile): void {
    const known = { ...upload, source: answer.source ?? undefined };
    setReading((last) => ({ upload: known, answer, step: (last?.step ?? 0) + 1 }));
    setPending(undefined);
  }
  async function preview(wanted: Upload | Promise<Upload>): Promise<void> {
    latest.current = wanted;
    const upload = await wanted;
    setHeld(upload);
    const answer = await sendFile(api, upload, true);
    if (latest.current === wanted) onReading({ upload, answer });
  }
  function redo(wanted: Upload | Promise<Upload>): void {
    setPending({});
    preview(wanted).catch((error) => {
      const isRefusal = hasCode(error, "VALIDATION", "LIMIT", "CONFLICT", "FORBIDDEN");
      if (latest.current === wanted) setPending({ error: messageOf(error), isRefusal });
    });
  }
  const isDone = reading?.answer.result?.dryRun === false;
  function onFile(file: File): void {
    // The server remembers answers only after a sync, and a file is often corrected and dropped again before that.
    const earlier = !isDone && reading?.upload.name === file.name ? reading.upload : undefined;
    setReading(undefined);
    setHeld(undefined);
    redo(readFile(file).then((upload) => ({ ...upload, source: earlier?.source, mapping: earlier?.mapping })));
  }
  useDroppedFile(onFile);
  useEffect(() => {
    if (handedOver.file) onFile(handedOver.file);
    handedOver.file = undefined;
  }, []);

  // While a new preview loads, the old one is hidden, so that its Sync can't be pressed.
  const isWaiting = pending !== undefined && pending.error === undefined;
  return (
    <div class="step" data-unsaved={isWaiting || (held !== undefined && !isDone)}>
      <Chooser name={held?.name} onFile={onFile} />
      {pending && <Pending reading={pending} />}
      {pending?.error && held && !reading && (
        <p class="links">
          {pending.isRefusal ? (
            <WithoutEarlierAnswers upload={held} redo={redo} />
          ) : (
            <Button onClick={() => redo(held)}>Try again</Button>
          )}
        </p>
      )}
      {reading && !isWaiting && (
        <Step key={reading.step} reading={reading} preview={preview} redo={redo} onReading={onReading} />
      )}
    </div>
  );
}
