// A file that raises no question: what it would do, the button that does it, and then what it did.
import { counted } from "@bayline/core";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useShop } from "../../context.ts";
import { pathTo, patiently } from "../../data/api.ts";
import type { Attempt } from "../../data/attempt.ts";
import { Button, TaskButton } from "../../parts/button.tsx";
import { Form } from "../../tasks/form.tsx";
import type { Task } from "../../tasks/task.ts";
import { capital } from "../../words.ts";
import { AfterNewSites } from "./new-sites.tsx";
import { Details, Summary } from "./outcome.tsx";
import { askAgain } from "./questions.ts";
import { Tick } from "./tick.tsx";
import { type AnsweredFile, type Result, sendFile, type Upload } from "./upload.ts";

export interface StepProps {
  reading: AnsweredFile;
  /** Sends the file as a dry run, and shows the answer. A failure is thrown, for a form to show. */
  preview(upload: Upload): Promise<void>;
  /** The same, for a button: a failure is shown on the page. */
  redo(upload: Upload): void;
  onReading(reading: AnsweredFile): void;
}

function OfferToClose({ reading: { upload, answer }, redo }: StepProps): VNode | null {
  const { total, refused } = (answer.result as Result).overview.missing;
  if (total === 0) return null;
  return (
    <>
      <Tick
        label={`Cancel the ${counted(total, "open order")} that left the file, named below. A critical is left for a person.`}
        isOn={upload.closeMissing}
        onTick={(closeMissing) => redo({ ...upload, closeMissing, force: false })}
      />
      {upload.closeMissing && refused !== null && <p class="late">None will be cancelled. {capital(refused)}.</p>}
      {upload.closeMissing && (refused !== null || upload.force) && (
        <Tick
          label="I have checked the file: cancel them all the same"
          isOn={upload.force}
          onTick={(force) => redo({ ...upload, force })}
        />
      )}
    </>
  );
}

/** Orders that seem to be this file's, but are stored under another source, or none. */
interface Strays {
  orderIds: string[];
  noun: string;
  about: string;
}

function straysIn({ overview }: Result): Strays[] {
  return [
    {
      orderIds: overview.othersOrders,
      noun: "order",
      about:
        "They have these rows' numbers and vehicles, but came from another source. From now on only this one changes them.",
    },
    {
      orderIds: overview.sourceless.orderIds,
      noun: "missing order",
      about:
        "They came with no source. Do this only if they were once in this file. The preview then offers to cancel them.",
    },
  ].filter(({ orderIds }) => orderIds.length > 0);
}

function handOverTask({ reading: { upload, answer }, redo }: StepProps, { orderIds, noun, about }: Strays): Task {
  const title = `Hand ${counted(orderIds.length, noun)} over to “${answer.source}”`;
  return {
    verb: title,
    title,
    confirm: "Hand over",
    about,
    fields: [],
    async send(attempt) {
      await attempt.call("POST", pathTo("sources", answer.source as string), { ...patiently(), body: { orderIds } });
      // The person agreed to cancel the orders of the last preview, and the next will name others.
      redo({ ...upload, closeMissing: false, force: false });
      return "Handed over.";
    },
  };
}

function ChangeAnswers({
  reading: { upload, answer },
  preview,
  redo,
  onChange,
}: StepProps & { onChange(): void }): VNode {
  const asked = askAgain(answer.answered, answer.result as Result, answer.mapping);
  // New answers may change which orders are missing, so the person must agree afresh to cancel them.
  const afresh = { ...upload, closeMissing: false, force: false };
  return (
    <details onInput={onChange}>
      <summary>Change an answer</summary>
      <p class="links">
        <Button onClick={() => redo({ ...afresh, asksSource: true })}>Choose another source</Button>
        <Button onClick={() => redo({ ...afresh, mapping: {} })}>Ask me everything again</Button>
      </p>
      <Form
        fields={asked.fields}
        verb="See the preview"
        send={(values) => preview({ ...afresh, mapping: asked.answer(answer.mapping, values) })}
      />
    </details>
  );
}

export function Preview(props: StepProps): VNode {
  const { rights, show } = useShop();
  const { reading, onReading } = props;
  const { upload, answer } = reading;
  const result = answer.result as Result;
  // Sync sends the answers that this preview was made with, so it is hidden once one of them has been edited.
  const [isOutdated, setOutdated] = useState(false);
  async function send(attempt: Attempt): Promise<string> {
    const done = await sendFile(attempt, { ...upload, mapping: answer.mapping }, false);
    onReading({ upload, answer: done });
    return done.result ? `Synced ${upload.name}.` : "Nothing was changed: the file raises a question.";
  }
  return (
    <>
      <h3 tabIndex={-1}>{result.dryRun ? "Preview: nothing has been changed yet" : "Done"}</h3>
      <p class="quiet">
        From “{answer.source}”.{answer.remembered && " It is read as the last such file was."}
      </p>
      <Summary result={result} />
      {result.dryRun && <OfferToClose {...props} />}
      {isOutdated && <p class="late">An answer has changed. Press “See the preview” below, and then sync.</p>}
      {result.dryRun && !isOutdated && (
        <AfterNewSites result={result}>
          <div class="actions">
            <TaskButton task={{ verb: "Sync", title: `Sync ${upload.name}`, send }} primary />
          </div>
        </AfterNewSites>
      )}
      <div class="actions">
        {!result.dryRun && (
          <Button onClick={() => show()} primary>
            See the board
          </Button>
        )}
        {rights.floor &&
          straysIn(result).map((strays) => <TaskButton key={strays.noun} task={handOverTask(props, strays)} />)}
      </div>
      <ChangeAnswers {...props} onChange={() => setOutdated(true)} />
      <Details result={result} totals={answer.totals} />
    </>
  );
}
