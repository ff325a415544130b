// As much of Samsara's API as the relay uses, on loopback. Its shapes are those of Samsara's SDK.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterUse } from "../support/index.ts";

const ASSETS = [
  { id: "601", name: "T-7" },
  { id: "902", name: "TR-2" },
];
const TYPES = [
  { id: "t1", label: "Wipers", severity: "minor" },
  { id: "t8", label: "Other", severity: "notApplicable" },
  { id: "t9", label: "Brakes", severity: "major" },
];

/** Two entries at a time. With nothing new, its cursor is empty. */
function pageOf(entries, after) {
  const from = Number(after ?? 0);
  const data = entries.slice(from, from + 2);
  const endCursor = data.length > 0 ? String(from + data.length) : "";
  return { data, pagination: { endCursor, hasNextPage: from + 2 < entries.length } };
}

export async function startSamsara() {
  const streams = { defects: [], dvirs: [] };
  const latest = (stream, id) => streams[stream].findLast((entry) => entry.id === id);
  const put = (stream, entry) =>
    streams[stream].push({ ...latest(stream, entry.id), ...entry, updatedAtTime: new Date().toISOString() });
  const samsara = {
    url: "",
    requests: [],
    patches: [],
    /** Sees each request first. It returns true if it has answered, or means never to. */
    intercept: (_request, _response): unknown => false,
    defect: (id, more = {}) =>
      put("defects", { id, dvirId: "40", comment: `Defect ${id}`, isResolved: false, ...more }),
    inspection: (id, more) => put("dvirs", { id, ...more }),
  };
  function answer({ method, path, query, body }) {
    const [, first, second, third] = path.split("/");
    if (method === "PATCH" && latest("defects", third)) {
      samsara.patches.push({ id: third, ...body });
      put("defects", { id: third, ...body, resolvedAtTime: new Date().toISOString() });
      return { data: latest("defects", third) };
    }
    if (second === "stream") {
      const since = streams[first].filter(({ updatedAtTime }) => updatedAtTime >= query.startTime);
      return pageOf(since, query.after);
    }
    if (first === "assets") return pageOf(ASSETS.filter(({ id }) => id === query.ids));
    if (first === "defect-types") return pageOf(TYPES, query.after);
    return first === "dvirs" && latest("dvirs", second);
  }
  const server = createServer(async (incoming, response) => {
    const { method, headers } = incoming;
    const { pathname: path, searchParams } = new URL(incoming.url, samsara.url);
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString() || "null");
    const request = { method, path, query: Object.fromEntries(searchParams), body, at: performance.now() };
    samsara.requests.push(request);
    if (headers.authorization !== "Bearer a-token" || !headers["x-samsara-version"]) response.writeHead(401).end();
    else if (!samsara.intercept(request, response)) {
      const found = answer(request);
      response.writeHead(found ? 200 : 404).end(JSON.stringify(found || {}));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterUse(() => server.close().closeAllConnections());
  samsara.url = `http://127.0.0.1:${server.address().port}`;
  return samsara;
}
