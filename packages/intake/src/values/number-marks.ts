// What a spreadsheet adds to an id that it takes for a number: 1041 is saved as 1,041 or 1041.0.
import type { Mapping } from "../columns/mapping.ts";

const MARKED_NUMBER = /^(?!\d+$)(\d+|[1-9]\d{0,2}([,.'’ ])\d{3}(?:\2\d{3})*)(?:[.,]00?)?$/;

/** Whether a name may be meant as it is written: 24.001, 12 345, or a tractor and trailer as 101,102. */
export function mayBeOwnMarks(field: string, text: string): boolean {
  const [, digits = "", mark] = MARKED_NUMBER.exec(text) ?? [];
  return mark === "." || mark === " " || (field !== "orderId" && /^\d{3},/.test(digits));
}

/** A name without a number's marks. Those that may be its own stay, unless `setting` drops them. */
export function withoutMarks(field: string, text: string, setting?: Mapping["numberMarks"]): string {
  const digits = MARKED_NUMBER.exec(text)?.[1];
  if (digits === undefined || setting === "keep") return text;
  return setting === "drop" || !mayBeOwnMarks(field, text) ? digits.replace(/\D/g, "") : text;
}
