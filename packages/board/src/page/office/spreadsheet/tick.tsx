import type { VNode } from "preact";

interface Props {
  label: string;
  isOn: boolean | undefined;
  onTick(isOn: boolean): void;
}

export function Tick({ label, isOn, onTick }: Props): VNode {
  return (
    <div class="choices">
      <label>
        <input type="checkbox" checked={isOn === true} onChange={(event) => onTick(event.currentTarget.checked)} />
        {label}
      </label>
    </div>
  );
}
