import { type Api, noAnswer, patiently, type Query, withQuery } from "./api.ts";

/** Long enough for the browser to have begun saving it. */
const KEPT_MS = 60_000;

/** A plain link could not carry the session. The file is saved only once it is whole. */
export async function download(api: Api, path: string, query: Query, fileName: string): Promise<Headers> {
  const response = await api.open("GET", withQuery(path, query), patiently());
  const href = URL.createObjectURL(await response.blob().catch(noAnswer));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return response.headers;
}
