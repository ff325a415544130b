// Every write of the board goes through here: it is sent once, and what came of it is always said.
import { messageOf } from "@bayline/core";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Api, isInDoubt, Problem } from "../data/api.ts";
import { Attempt } from "../data/attempt.ts";
import { settleDoubts } from "./doubts.ts";
import type { Values } from "./fields.ts";
import type { Task } from "./task.ts";

/** A task that someone has pressed the button for. */
export interface Begun {
  task: Task;
  attempt: Attempt;
}

export interface Notice {
  text: string;
  failed: boolean;
  /** For a write whose answer was lost. */
  retry?: (() => void) | undefined;
}

export interface Tasks {
  /** The task whose form is open. */
  form: Begun | undefined;
  notices: Notice[];
  /** Opens the task's form, or does it at once if it asks nothing. */
  begin(task: Task): void;
  /** Whether it has been pressed, and the board does not yet show what came of that. */
  isBusy(task: Task): boolean;
  /** Throws a failure for the open form to show. */
  submit(begun: Begun, values: Values): Promise<void>;
  closeForm(): void;
  dismiss(notice: Notice): void;
}

const IN_DOUBT = "The server did not answer, so this may or may not have been done. It is safe to try again.";

/** State that can be read at once: a second tap or a late answer may come before the next render. */
function useLatest<Value>(initial: Value): [{ current: Value }, (value: Value) => void] {
  const latest = useRef(initial);
  const [, setShown] = useState(initial);
  function set(value: Value): void {
    latest.current = value;
    setShown(value);
  }
  return [latest, set];
}

export function useTasks(api: Api, refresh: () => Promise<void>): Tasks {
  const [form, setForm] = useLatest<Begun | undefined>(undefined);
  const [busy, setBusy] = useLatest<string[]>([]);
  const [notices, setNotices] = useState<Notice[]>([]);
  const closeForm = (): void => setForm(undefined);
  useEffect(() => {
    addEventListener("popstate", closeForm);
    return () => removeEventListener("popstate", closeForm);
  }, []);

  /** A failure stays until it is dismissed, whatever succeeds after it. */
  function tell(notice: Notice): void {
    setNotices((shown) => [...shown.filter(({ failed, text }) => failed && text !== notice.text), notice]);
  }

  async function whileBusy({ title }: Task, work: () => Promise<void>): Promise<void> {
    if (busy.current.includes(title)) return;
    setBusy([...busy.current, title]);
    await work();
    setBusy(busy.current.filter((other) => other !== title));
  }

  /** Does a task that asks nothing, and waits until the board shows what it did. */
  function run(task: Task): Promise<void> {
    return submit({ task, attempt: new Attempt(api) }, {}).then(refresh);
  }

  async function submit(begun: Begun, values: Values): Promise<void> {
    const { task, attempt } = begun;
    try {
      tell({ text: await task.send(attempt, await settleDoubts(api, task, values)), failed: false });
      // By now the person may have opened another form. That one is left alone.
      if (form.current === begun) closeForm();
    } catch (error) {
      const doubt = isInDoubt(error);
      if (form.current === begun) throw doubt ? new Problem(IN_DOUBT) : error;
      const text = `${task.title}: ${doubt ? IN_DOUBT : `Not done. ${messageOf(error)}`}`;
      tell({ text, failed: true, retry: doubt ? () => submit(begun, values) : undefined });
    } finally {
      void refresh();
    }
  }

  async function open(task: Task): Promise<void> {
    try {
      const fields = task.ask ? await task.ask(api) : task.fields;
      if (form.current === undefined) setForm({ task: { ...task, fields }, attempt: new Attempt(api) });
    } catch (error) {
      tell({ text: `${task.title}: ${messageOf(error)}`, failed: true });
    }
  }

  return {
    form: form.current,
    notices,
    begin: (task) => whileBusy(task, () => (task.ask || task.fields ? open(task) : run(task))),
    isBusy: ({ title }) => busy.current.includes(title),
    submit,
    closeForm,
    dismiss: (notice) => setNotices((shown) => shown.filter((other) => other !== notice)),
  };
}
