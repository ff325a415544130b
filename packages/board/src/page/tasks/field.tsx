import type { AriaAttributes, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../parts/button.tsx";
import { type Field, initialTexts } from "./fields.ts";

interface Props {
  field: Field;
  /** Unique in the page, where two forms may have a field of one name. */
  id: string;
  error: string | undefined;
}

function attributesOf({ field, id, error }: Props): AriaAttributes & { name: string } {
  return { name: field.name, "aria-invalid": error !== undefined, "aria-describedby": `${id}-about` };
}

/** A box for each name, since no separator is safe: a site may be called "Portland, OR". */
function Names(props: Props): VNode {
  const { field, id } = props;
  const initial = initialTexts(field);
  const [added, setAdded] = useState(0);
  const boxes = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (added > 0) boxes.current?.querySelector<HTMLElement>("input:last-of-type")?.focus();
  }, [added]);
  return (
    <div class="names" ref={boxes}>
      {Array.from({ length: Math.max(1, initial.length) + added }, (_, place) => (
        <input
          {...attributesOf(props)}
          key={place}
          id={place === 0 ? id : undefined}
          aria-label={place === 0 ? undefined : `${field.label} ${place + 1}`}
          type="text"
          defaultValue={initial[place]}
          list={`${id}-list`}
          autocomplete="off"
        />
      ))}
      <Button onClick={() => setAdded(added + 1)}>Another</Button>
    </div>
  );
}

function Control(props: Props): VNode {
  const { field, id } = props;
  const { type, choices, optional } = field;
  const shared = attributesOf(props);
  const initial = initialTexts(field);
  if (type === "radio" || type === "checkboxes") {
    const kind = type === "radio" ? "radio" : "checkbox";
    return (
      <fieldset class="choices" aria-labelledby={`${id}-label`}>
        {choices?.map(({ value, label }) => (
          <label key={value}>
            <input {...shared} type={kind as "radio"} value={value} defaultChecked={initial.includes(value)} />
            {label}
          </label>
        ))}
      </fieldset>
    );
  }
  if (choices) {
    return (
      <select {...shared} id={id}>
        {(optional || initial.length === 0) && !choices.some(({ value }) => value === "") && <option value="" />}
        {choices.map(({ value, label }) => (
          <option key={value} value={value} selected={initial.includes(value)}>
            {label}
          </option>
        ))}
      </select>
    );
  }
  if (type === "names") return <Names {...props} />;
  if (type === "checkbox") return <input {...shared} id={id} type="checkbox" defaultChecked={initial.length > 0} />;
  const native = ["password", "date", "time", "datetime-local"].find((one) => one === type) ?? "text";
  return (
    <input
      {...shared}
      id={id}
      type={native as "text"}
      inputMode={type === "number" ? "decimal" : undefined}
      defaultValue={initial[0]}
      list={field.suggestions && `${id}-list`}
      autocomplete="off"
    />
  );
}

export function FieldRow(props: Props): VNode {
  const { field, id, error } = props;
  const { label, hint, optional, type, suggestions } = field;
  return (
    <div class="field" data-type={type}>
      <label id={`${id}-label`} for={id}>
        {label}
        {optional && type !== "radio" && <span class="quiet"> (optional)</span>}
      </label>
      <Control {...props} />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      )}
      <p id={`${id}-about`} class={error ? "error" : "quiet"} aria-live="polite">
        {error ?? hint}
      </p>
    </div>
  );
}
