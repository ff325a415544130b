import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { newPassword } from "./config.ts";
import { freePort, isPortFree } from "./ports.ts";
import { ifMissing } from "./system.ts";

const addressSchema = z.object({ port: z.int().min(1).max(65_535), password: z.string().regex(/^[0-9a-f]{48}$/) });

export type Address = z.infer<typeof addressSchema>;

function addressPath(dir: string): string {
  return join(dir, "address.json");
}

/** The last server's port and password. A damaged file counts as none, since the data does not depend on it. */
export async function readAddress(dir: string): Promise<Address | undefined> {
  const text = await readFile(addressPath(dir), "utf8").catch(ifMissing);
  try {
    return addressSchema.parse(JSON.parse(text ?? ""));
  } catch {
    return undefined;
  }
}

/**
 * The last address where its port is free, so that running workers find the server again. Otherwise the password
 * changes too, since they have been offering it to whatever took the port. Only the lock's holder may call this.
 */
export async function chooseAddress(dir: string): Promise<Address> {
  const last = await readAddress(dir);
  if (last && (await isPortFree(last.port))) return last;
  const address = { port: await freePort(), password: newPassword() };
  const draft = `${addressPath(dir)}.new`;
  await writeFile(draft, JSON.stringify(address), { mode: 0o600 });
  await rename(draft, addressPath(dir));
  return address;
}
