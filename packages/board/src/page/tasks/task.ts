import type { Api } from "../data/api.ts";

export interface Choice {
  value: string;
  label: string;
}

export interface Field {
  /** The API's name for it, so that the server's error lands beside it. */
  name: string;
  label: string;
  /** Default: one line of text. With `choices`, a list unless it is "radio". */
  type?: "password" | "checkbox" | "datetime-local" | "radio";
  choices?: Choice[];
  /** Offered while typing; anything else may be typed too. */
  suggestions?: string[];
  initial?: string;
  hint?: string;
  optional?: boolean;
}

/** What was filled in, trimmed. A field left blank is absent. */
export type Values = Partial<Record<string, string>>;

/** Something that a person does from the board. With no fields it is done at one tap. */
export interface Task {
  /** The word on its button. */
  verb: string;
  /** The word on its form's button. Default: the verb. */
  confirm?: string;
  /** The verb with its object: the form's heading, and the button's name to a screen reader. */
  title: string;
  about?: string;
  fields?: Field[];
  /** For fields that have to be read from the server first. */
  ask?(api: Api): Promise<Field[]>;
  /** Does it, and says what came of it. */
  send(api: Api, values: Values): Promise<string>;
}

export const REASON: Field = { name: "reason", label: "Reason" };

/** A local date and time. One that cannot be read goes as it was typed, to be refused: as NaN it would pass for blank. */
export function timeOf(typed: string | undefined): number | string | undefined {
  return typed && (new Date(typed).getTime() || typed);
}
