// The ways in which a cell says that a vehicle is, or is not, out of service.
import { columnKey, isNear } from "../columns/names.ts";
import { mentionsOos } from "../columns/oos-names.ts";
import { type Cell, isFilled, textOf } from "../formats/table.ts";
import { isNoDate } from "./dates.ts";
import { badValue, isNothing, valueKey } from "./values.ts";

const YES = new Set("yes y true t 1 1.0 1,0 -1 x on checked ✓ ✔ ☑ ✅ oos ja si sí oui wahr vrai verdadero".split(" "));
const NO = new Set("no n false f 0 0.0 0,0 unchecked ☐ nein non falsch faux falso".split(" "));

/** Undefined for a blank, or any other word. */
export function yesOrNo(cell: Cell): boolean | undefined {
  const word = valueKey(cell);
  return YES.has(word) || (NO.has(word) ? false : undefined);
}

export function saysOos(cell: Cell): boolean {
  return isFilled(cell) && /^(?:(?:dot)?oos(?:criteria)?|outofservice)$/.test(columnKey(textOf(cell)));
}

/** Undefined for a word that is neither Bayline's own nor among `words`. */
export function findYesNo(cell: Cell, words: Map<string, boolean>): boolean | undefined {
  const key = valueKey(cell);
  const stated = words.get(key);
  if (stated !== undefined) return stated;
  // A phone adds a selector to a tick, and a full stop to a word.
  const word = key.replace(/(?:[.!]|\ufe0f)$/, "");
  if (NO.has(word) || word === "in service" || isNothing(cell) || isNoDate(textOf(cell))) return false;
  return YES.has(word) || saysOos(cell) || undefined;
}

const OOS_TAG = /(?<![\w-]|\bno[nt]? )DOT_OOS_CRITERIA(?![\w-])/i;

export function tagsHoldOos(cell: Cell): boolean {
  return saysOos(cell) || OOS_TAG.test(textOf(cell));
}

/** Whether compliance tags hold DOT_OOS_CRITERIA. A tag that comes close is refused, not passed over. */
export function tagsSayOos(cell: Cell, words: Map<string, boolean>): boolean {
  const tags = textOf(cell).split(/[,;|/\n]/);
  if (tags.some((tag) => words.get(valueKey(tag)) ?? tagsHoldOos(tag))) return true;
  const close = tags.find(
    (tag) => !words.has(valueKey(tag)) && (mentionsOos(tag) || isNear(columnKey(tag), "dotooscriteria")),
  );
  if (close === undefined) return false;
  throw badValue("compliance tag", close, "is close to DOT_OOS_CRITERIA", "yesNo");
}
