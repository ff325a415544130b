import { messageOf } from "@bayline/core";
import type { TargetedDragEvent, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { useShop } from "../../context.ts";
import type { Attempt } from "../../data/attempt.ts";
import { Pending } from "../../panels/pending.tsx";
import { Button, TaskButton } from "../../parts/button.tsx";
import type { Values } from "../../tasks/fields.ts";
import { Form } from "../../tasks/form.tsx";
import type { Task } from "../../tasks/task.ts";
import { Counts, Rows } from "./outcome.tsx";
import { type Asked, askAbout, askAgain } from "./questions.ts";
import { type Answer, type Result, readFile, sendFile, type Upload, type Way } from "./upload.ts";

/** A file, with what the server said of it. */
interface AnsweredFile {
  upload: Upload;
  answer: Answer;
}

/** Sends the file as a dry run, and shows the answer. */
type Preview = (upload: Upload | Promise<Upload>) => Promise<void>;

const WAYS: Record<Way, { verb: string; about: string }> = {
  import: { verb: "Import", about: "add what is new, and raise what has got worse" },
  sync: { verb: "Sync", about: "also change, hold and close orders as the file says" },
};

function Chooser({ name, onFile }: { name: string | undefined; onFile(file: File): void }): VNode {
  function drop(event: TargetedDragEvent<HTMLElement>): void {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) onFile(file);
  }
  function choose(input: HTMLInputElement): void {
    if (input.files?.[0]) onFile(input.files[0]);
    // So that the same file can be chosen again once it has been mended.
    input.value = "";
  }
  return (
    <label class="drop" data-small={name !== undefined} onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <b>{name ?? "Drop a file here, or choose one"}</b>
      <span class="quiet">
        {name ? "Drop or choose another file" : "Excel, CSV or JSON, with a row for each order"}
      </span>
      <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

function Questions({
  reading: { upload, answer },
  asked,
  preview,
}: {
  reading: AnsweredFile;
  asked: Asked;
  preview: Preview;
}): VNode {
  const send = (values: Values): Promise<void> => preview({ ...upload, mapping: asked.answer(answer.mapping, values) });
  return <Form key={JSON.stringify(asked.fields)} fields={asked.fields} verb="See the preview" send={send} />;
}

interface PreviewProps {
  reading: AnsweredFile;
  preview: Preview;
  /** The same, for a button: a failure is shown on the page. */
  redo: Preview;
  onReading(reading: AnsweredFile): void;
}

function Previewed({ reading, preview, redo, onReading }: PreviewProps): VNode {
  const { upload, answer } = reading;
  const result = answer.result as Result;
  async function send(attempt: Attempt): Promise<string> {
    const done = await sendFile(attempt, { ...upload, mapping: answer.mapping }, false);
    onReading({ upload, answer: done });
    return done.result
      ? `${WAYS[upload.way].verb}ed ${upload.name}.`
      : "Nothing was changed: the file raises a question.";
  }
  const task: Task = { verb: WAYS[upload.way].verb, title: `${WAYS[upload.way].verb} ${upload.name}`, send };
  return (
    <>
      <h3>Preview: nothing has been changed yet</h3>
      <fieldset class="choices" aria-label="What to do with the file">
        {(Object.keys(WAYS) as Way[]).map((way) => (
          <label key={way}>
            <input type="radio" name="way" checked={way === upload.way} onChange={() => redo({ ...upload, way })} />
            <span>
              <b>{WAYS[way].verb}:</b> {WAYS[way].about}
            </span>
          </label>
        ))}
      </fieldset>
      <Counts result={result} />
      <div class="actions">
        <TaskButton task={task} primary />
      </div>
      {answer.remembered && (
        <p class="line wraps quiet">
          It is read as the last file with these columns was.
          <Button onClick={() => redo({ ...upload, mapping: {} })}>Ask me again</Button>
        </p>
      )}
      <Rows result={result} totals={answer.totals} />
      <details>
        <summary>Change what the columns mean</summary>
        <Questions reading={reading} asked={askAgain(result)} preview={preview} />
      </details>
    </>
  );
}

function ReadingShown(props: PreviewProps): VNode {
  const { show } = useShop();
  const { reading, preview } = props;
  const { questions, result, totals } = reading.answer;
  if (result === null) {
    return (
      <>
        <h3>What the file leaves unclear</h3>
        <p class="quiet">Your answers are remembered for the next file with these columns.</p>
        <Questions reading={reading} asked={askAbout(questions)} preview={preview} />
      </>
    );
  }
  if (result.dryRun) return <Previewed {...props} />;
  return (
    <>
      <h3>Done</h3>
      <Counts result={result} />
      <div class="actions">
        <Button onClick={() => show()} primary>
          See the board
        </Button>
      </div>
      <Rows result={result} totals={totals} />
    </>
  );
}

export function SpreadsheetPage(): VNode {
  const { api } = useShop();
  const [reading, setReading] = useState<AnsweredFile>();
  const [pending, setPending] = useState<{ error?: string }>();
  const latest = useRef<unknown>(undefined);

  async function preview(wanted: Upload | Promise<Upload>): Promise<void> {
    latest.current = wanted;
    const upload = await wanted;
    const answer = await sendFile(api, upload, true);
    if (latest.current === wanted) setReading({ upload, answer });
  }
  async function redo(wanted: Upload | Promise<Upload>): Promise<void> {
    setPending({});
    const failure = await preview(wanted).catch((error) => ({ error: messageOf(error) }));
    if (latest.current === wanted) setPending(failure ?? undefined);
  }
  function onFile(file: File): void {
    setReading(undefined);
    void redo(readFile(file));
  }
  // The last preview's button must not be there to press while another is on its way.
  const isWaiting = pending !== undefined && pending.error === undefined;
  return (
    <>
      <Chooser name={reading?.upload.name} onFile={onFile} />
      {pending && <Pending reading={pending} />}
      {reading && !isWaiting && <ReadingShown reading={reading} preview={preview} redo={redo} onReading={setReading} />}
    </>
  );
}
