import type { Order } from "@bayline/core";
import type { TargetedEvent, TargetedKeyboardEvent, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Shop, useShop } from "../context.ts";
import { Problem } from "../data/api.ts";
import { Button } from "../parts/button.tsx";
import { Modal } from "../parts/modal.tsx";
import { useSettled } from "../repeats.ts";
import type { Field, Values } from "./fields.ts";
import { Form } from "./form.tsx";
import { tasksFor } from "./order.ts";
import type { Begun } from "./runner.ts";
import { Changed, type Task, Unconfirmed } from "./task.ts";

function kindOf({ kind, verb }: Task): string {
  return kind ?? verb;
}

/** Whether the order, as it now is, has this same button, and its form would need nothing that this one lacks. */
function stillApplies(task: Task, order: Order, shop: Shop): boolean {
  const isAsked = ({ name }: Field): boolean => !!task.fields?.some((field) => field.name === name && !field.optional);
  const fresh = tasksFor(order, shop).find((other) => kindOf(other) === kindOf(task));
  return fresh !== undefined && (fresh.fields ?? []).every((field) => field.optional || isAsked(field));
}

/** The task's fields with any that it offers, and the listener that keeps those up to date. */
function useOffer({ fields = [], offer }: Task): [Field[], (event: TargetedEvent<HTMLElement>) => void] {
  const { api } = useShop();
  const [offered, setOffered] = useState<Field[]>([]);
  const latest = useRef<string>(undefined);
  async function follow(typed: string): Promise<void> {
    latest.current = typed;
    // The form works without them, and sending it says so if the server is away.
    const found = typed === "" ? [] : await offer?.fieldsFor(api, typed).catch(() => []);
    if (latest.current === typed) setOffered(found ?? []);
  }
  if (offer && latest.current === undefined) {
    void follow(String(fields.find(({ name }) => name === offer.beneath)?.initial ?? ""));
  }
  function onInput({ target }: TargetedEvent<HTMLElement>): void {
    const { name, value } = target as HTMLInputElement;
    if (name === offer?.beneath) void follow(value.trim());
  }
  return [fields.flatMap((field) => (field.name === offer?.beneath ? [field, ...offered] : field)), onInput];
}

export function TaskDialog({ begun }: { begun: Begun }): VNode {
  const shop = useShop();
  const { tasks, show } = shop;
  const { task, attempt } = begun;
  const [failure, setFailure] = useState<unknown>();
  const [boxes, setBoxes] = useState<Field[]>([]);
  const [fields, onInput] = useOffer(task);
  const isSettled = useSettled(attempt.toldOf?.version ?? "", false);
  const orderId = failure instanceof Problem ? failure.about.orderId : undefined;
  async function send(values: Values): Promise<void> {
    try {
      await tasks.submit(begun, values);
    } catch (error) {
      if (error instanceof Unconfirmed) setBoxes(error.boxes);
      if (error instanceof Changed) {
        attempt.toldOf = error.mayGoOn && stillApplies(task, error.order, shop) ? error.order : undefined;
      }
      setFailure(error);
      throw error;
    }
  }
  function open(name: string): void {
    tasks.closeForm();
    show({ kind: "order", name });
  }
  function turnTo(other: Task): void {
    tasks.closeForm();
    tasks.begin(other);
  }
  /** To go ahead anyway takes the button itself. Enter in a box may be the second of two. */
  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    if (attempt.toldOf && event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  }
  const { instead } = task;
  const isOver = failure instanceof Changed && attempt.toldOf === undefined;
  const verb = `${task.confirm ?? task.verb}${attempt.toldOf ? " anyway" : ""}`;
  return (
    <Modal kind="sheet" label={task.title} onClose={tasks.closeForm}>
      <h2>{task.title}</h2>
      {task.about && <p class="quiet">{task.about}</p>}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the form's own controls */}
      <div onInput={onInput} onKeyDown={onKeyDown}>
        <Form
          fields={[...fields, ...boxes]}
          verb={isOver ? undefined : verb}
          isPaused={attempt.toldOf !== undefined && !isSettled}
          send={send}
        >
          {instead && !isOver && <Button onClick={() => turnTo(instead)}>{instead.verb} instead</Button>}
          {orderId !== undefined && <Button onClick={() => open(orderId)}>See that order</Button>}
          <Button onClick={tasks.closeForm}>Go back</Button>
        </Form>
      </div>
    </Modal>
  );
}
