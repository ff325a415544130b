import { styleText } from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

export type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan";

/** What a terminal would obey rather than show: controls, line breaks and changes of writing direction. */
export const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** How a sentence suggests a command. */
export const SUGGESTED = /`(?:bayline|npx bayline|npm start --) ([^`]+)`/g;

export function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Users' text as one line that can only be read. */
export function harmless(text: string): string {
  return text.replace(/[\t\r\n]+/g, " ").replace(UNSAFE, escapeCharacter);
}

export function paint(style: Style | undefined, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return style && stream.isTTY && stream.hasColors() ? styleText(style, text, { validateStream: false }) : text;
}

/** The columns there are to fill. A pipe or file has no edge, so nothing is cut from it. */
export function screenWidth(): number {
  return (process.stdout.isTTY && process.stdout.columns) || Infinity;
}

export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

export function pad(text: string, width: number, side: "start" | "end" = "end"): string {
  const spaces = " ".repeat(Math.max(0, width - widthOf(text)));
  return side === "end" ? text + spaces : spaces + text;
}

export function shorten(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let kept = "";
  for (const character of text) {
    if (widthOf(kept + character) >= width) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** Wraps `text` to the screen after `prefix`, with later lines indented to match. */
export function wrap(text: string, prefix: string = ""): string {
  const indent = widthOf(prefix);
  const room = screenWidth() - indent;
  if (room < 20 || widthOf(text) <= room) return prefix + text;
  // A command that is broken over two lines can't be pasted. Harmless text has no NUL of its own.
  const joined = text.replace(SUGGESTED, (command) => command.replaceAll(" ", "\0"));
  const lines = wrapAnsi(joined, room, { hard: joined === text }).replaceAll("\0", " ");
  return prefix + lines.replaceAll("\n", `\n${" ".repeat(indent)}`);
}

export function figure(value: number): string {
  return value.toLocaleString("en-US");
}
