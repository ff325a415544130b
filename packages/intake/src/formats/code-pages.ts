// A file that is not Unicode does not say which alphabet its bytes stand for, so a person is shown what they became.

/** What a person may choose from. A mapping can name any other. */
export const USUAL_ENCODINGS = ["windows-1252", "utf-8", "windows-1250", "windows-1251", "macintosh", "cp850"];

const MOST_WORDS = 5;
/** How far a word is followed on each side of its letter. */
const REACH = 20;

/** Words by which to judge a code page, each with a letter that the others lack, since code pages share some. */
export function wordsToCheck(text: string, encoding: string): string[] {
  if (/^(?:utf|ucs|ascii)/i.test(encoding)) return [];
  const words: string[] = [];
  for (const { 0: letter, index } of text.matchAll(/\P{ASCII}/gu)) {
    if (words.some((word) => word.includes(letter))) continue;
    const before = text.slice(Math.max(index - REACH, 0), index).split(/[^\w\P{ASCII}]/u);
    const after = text.slice(index, index + REACH).split(/[^\w\P{ASCII}]/u);
    if (words.push(`${before.at(-1)}${after[0]}`) === MOST_WORDS) break;
  }
  return words;
}
