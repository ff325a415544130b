import type { Mapping } from "../columns/mapping.ts";
import { type Question, quoted, VALUE_CHOICES } from "../columns/questions.ts";
import { valueKey } from "../values/values.ts";

type Setting = Extract<Question, { kind: "values" }>["setting"];

/** A person answers no more at once. The rest are asked about next. */
const MOST_ASKED = 100;
/** More values, or longer ones, would outgrow a remembered mapping. They are asked about when they come again. */
const MOST_MET = { values: 300, characters: 60 };

/** The values of one kind in a file for which its mapping's `bands`, `statuses` or `yesNo` has no answer. */
export class NewValues {
  /** The values that the mapping's `*` has stood for, in this file or an earlier one. */
  readonly met: Set<string>;
  /** Somebody is there to answer, so each new value is asked about, and none makes a bad row. */
  readonly asksAll: boolean;
  readonly #setting: Setting;
  readonly #stated: Set<string>;
  /** The `*` is remembered from an earlier upload, and was said only of the values that were met there. */
  readonly #isRemembered: boolean;
  /** As first written, by what they are matched by. */
  readonly #values = new Map<string, string>();
  #column = "";
  #newLessKnown = 0;

  constructor(setting: Setting, mapping: Mapping) {
    const met = setting === "yesNo" ? undefined : mapping.met?.[setting];
    this.asksAll = mapping.newValues === "ask" || met !== undefined;
    this.#setting = setting;
    this.#stated = new Set(Object.keys(mapping[setting] ?? {}).map(valueKey));
    this.#isRemembered = met !== undefined;
    this.met = new Set(met);
  }

  get values(): string[] {
    return [...this.#values.values()];
  }

  /** Whether most rows have a new value, so that the column as a whole is in words that Bayline lacks. */
  get areMost(): boolean {
    return this.#newLessKnown > 0;
  }

  /** Counts a row whose value needs no answer. */
  addKnown(): void {
    this.#newLessKnown--;
  }

  /** Counts a row whose value only the mapping can explain. */
  add(text: string, column: string): void {
    const key = valueKey(text);
    const isUnderWildcard = !this.#stated.has(key) && this.#stated.has("*") && this.#setting !== "yesNo";
    const hasRoom = this.met.size < MOST_MET.values && key.length <= MOST_MET.characters;
    if (isUnderWildcard && !this.#isRemembered && hasRoom) this.met.add(key);
    if (this.#stated.has(key) || (isUnderWildcard && (!this.#isRemembered || this.met.has(key)))) {
      this.addKnown();
      return;
    }
    this.#newLessKnown++;
    this.#column ||= column;
    if (this.#values.size < MOST_ASKED && !this.#values.has(key)) this.#values.set(key, text);
  }

  /** The question, if any value is new. `problem` says what the column has, and `suggest` gives a value's likely answer. */
  ask(problem: string, cure: string, suggest?: (value: string) => string | undefined): Question[] {
    const { values } = this;
    if (values.length === 0) return [];
    const suggestions = values.map((value) => [value, suggest?.(value)]).filter(([, answer]) => answer !== undefined);
    return [
      {
        kind: "values",
        setting: this.#setting,
        column: this.#column,
        values,
        choices: [...VALUE_CHOICES[this.#setting]],
        suggested: Object.fromEntries(suggestions),
        message: `the column "${this.#column}" ${problem} (${quoted(values)})`,
        cure,
      },
    ];
  }
}
