import type { Order } from "@bayline/core";
import { type Api, Problem, type Query } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import type { Field, Values } from "./fields.ts";

/** Something that a person does from the board. With no fields it is done at one tap. */
export interface Task {
  /** The word on its button. */
  verb: string;
  /** What it is, where its verb varies with the order's state. Default: the verb. */
  kind?: string;
  /** The word on its form's button. Default: the verb. */
  confirm?: string;
  /** The verb with its object: the form's heading, and the button's name to a screen reader. */
  title: string;
  about?: string;
  fields?: Field[];
  /** For fields that have to be read from the server first. */
  ask?(api: Api): Promise<Field[]>;
  /** Fields that are offered beneath another, and follow what is typed there. */
  offer?: { beneath: string; fieldsFor(api: Api, typed: string): Promise<Field[]> };
  /** What the person may have wanted instead. */
  instead?: Task;
  /** As much of the write as the server needs to say what to ask about first; see `GET /v1/doubts`. */
  intent?(values: Values): Query;
  /** Does it, and says what came of it. */
  send(attempt: Attempt, values: Values): Promise<string>;
}

/** A refusal that the person may overrule, by ticking the boxes that the form gains for it. */
export class Unconfirmed extends Problem {
  constructor(
    refused: Problem,
    readonly boxes: Field[],
    atFault: Field | undefined = boxes[0],
  ) {
    super(refused.message, { ...refused.about, field: atFault?.name });
  }
}

/** A write was refused because its order is no longer as the person saw it. */
export class Changed extends Problem {
  constructor(
    message: string,
    readonly order: Order,
    /** The write was about this order alone, which has neither closed nor reopened. */
    readonly mayGoOn: boolean,
  ) {
    super(message, { orderId: order.orderId });
  }
}

export const REASON: Field = { name: "reason", label: "Reason" };
export const ANY_REASON: Field = { ...REASON, optional: true };

export const NO_CHANGE = "Nothing was changed.";
