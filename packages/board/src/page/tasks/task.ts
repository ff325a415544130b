import { type Api, Problem } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import type { Field, Values } from "./fields.ts";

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
  send(attempt: Attempt, values: Values): Promise<string>;
}

/** A refusal that the person may overrule, by ticking a box that the form gains for it. */
export class Unconfirmed extends Problem {
  constructor(
    refused: Problem,
    readonly box: Field,
  ) {
    super(refused.message, { ...refused.about, field: box.name });
  }
}

export const REASON: Field = { name: "reason", label: "Reason" };
export const ANY_REASON: Field = { ...REASON, optional: true };

export const NO_CHANGE = "Nothing was changed.";
