import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useShop } from "../context.ts";
import { Problem } from "../data/api.ts";
import { Button } from "../parts/button.tsx";
import { Modal } from "../parts/modal.tsx";
import type { Values } from "./fields.ts";
import { Form } from "./form.tsx";
import type { Begun } from "./runner.ts";
import { Unconfirmed } from "./task.ts";

export function TaskDialog({ begun }: { begun: Begun }): VNode {
  const { tasks, show } = useShop();
  const { task, attempt } = begun;
  const [failure, setFailure] = useState<unknown>();
  const orderId = failure instanceof Problem ? failure.about.orderId : undefined;
  const boxes = failure instanceof Unconfirmed ? [failure.box] : [];
  async function send(values: Values): Promise<void> {
    try {
      await tasks.submit(begun, values);
    } catch (error) {
      setFailure(error);
      throw error;
    }
  }
  function open(name: string): void {
    tasks.closeForm();
    show({ kind: "order", name });
  }
  const verb = `${task.confirm ?? task.verb}${attempt.toldOf ? " anyway" : ""}`;
  return (
    <Modal kind="sheet" label={task.title} onClose={tasks.closeForm}>
      <h2>{task.title}</h2>
      {task.about && <p class="quiet">{task.about}</p>}
      <Form fields={[...(task.fields ?? []), ...boxes]} verb={verb} send={send}>
        {orderId !== undefined && <Button onClick={() => open(orderId)}>See that order</Button>}
        <Button onClick={tasks.closeForm}>Go back</Button>
      </Form>
    </Modal>
  );
}
