import type { ButtonHTMLAttributes, VNode } from "preact";
import type { Panel } from "../address.ts";
import { useShop } from "../context.ts";
import { useSettled } from "../repeats.ts";
import type { Task } from "../tasks/task.ts";

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  primary?: boolean | undefined;
}

export function Button({ primary, ...attributes }: Props): VNode {
  return <button type="button" class={primary ? "button primary" : "button"} {...attributes} />;
}

export function TaskButton({ task, primary }: { task: Task; primary?: boolean }): VNode {
  const { tasks } = useShop();
  const isBusy = tasks.isBusy(task);
  const isSettled = useSettled(task.title, isBusy);
  return (
    <Button
      primary={primary}
      aria-label={task.title}
      aria-disabled={!isSettled}
      data-busy={isBusy}
      onClick={() => isSettled && tasks.begin(task)}
    >
      {task.verb}
    </Button>
  );
}

/** Opens a panel in the drawer. */
export function ShowButton({ panel, ...props }: Props & { panel: Panel }): VNode {
  const { show } = useShop();
  return <Button {...props} onClick={() => show(panel)} />;
}
