import { Command } from "ioredis";

function encode(words: readonly string[]): string {
  let text = "";
  for (const word of words) text += `$${Buffer.byteLength(word)}\r\n${word}\r\n`;
  return text;
}

/** What is the same in every call of a script: the command, the script and its keys, ready for the wire. */
export interface CallHead {
  command: string;
  count: number;
  encoded: string;
}

export function callHeadOf(command: string, script: string, keys: readonly string[]): CallHead {
  const words = [command, script, String(keys.length), ...keys];
  return { command, count: words.length, encoded: encode(words) };
}

/** A script call that spares ioredis from copying and encoding some twenty keys each time. */
export class ScriptCall extends Command {
  constructor(
    private readonly head: CallHead,
    private readonly values: readonly string[],
  ) {
    super(head.command, [], { replyEncoding: "utf8" });
  }

  override toWritable(): string {
    return `*${this.head.count + this.values.length}\r\n${this.head.encoded}${encode(this.values)}`;
  }
}
