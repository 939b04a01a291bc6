import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { pino } from "pino";
import { createServer as createErrgraphServer } from "../../src/server/server.js";
import { readHttp } from "../../src/settings/http.js";
import { afterFile } from "../support/database.js";

export const READER = "a-secret-that-only-reads";
export const WRITER = "a-secret-that-also:writes";
export const KEYS = { ERRGRAPH_API_KEYS: `portal:read:${READER}, ops:write:${WRITER}` };

export const COUNT = "{ dataset { errorCount } }";
export const RECORD = {
  id: "00000000000000a1",
  repo: "acme/billing",
  errorMessage: "invoice %s is already paid",
};
export const NOTE = `mutation { addNote(error: "${RECORD.id}", text: "Seen") { error { notes { author } } } }`;

export const bearer = (secret) => ({ authorization: `Bearer ${secret}` });

/** Listens on loopback until the file's tests end, and gives the URL. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterFile(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export function clientOf(url) {
  const post = (body, headers = {}, init = {}) =>
    fetch(`${url}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(typeof body === "string" ? { query: body } : body),
      ...init,
    });
  return {
    url,
    post,
    get: (path, headers = {}) => fetch(url + path, { headers, redirect: "manual" }),
    /** The status, with the parts of the answer. */
    async ask(...request) {
      const response = await post(...request);
      return { status: response.status, ...(await response.json()) };
    },
    /** Unlike fetch, it sends any Host header, and leaves a compressed body as it is. */
    async rawGet(path, headers) {
      const [response] = await once(request(url + path, { headers }).end(), "response");
      return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
    },
  };
}

/** A server with settings of its own on an open graph. `mount` makes the listener from `handlerAt`. */
export async function serve(
  { openView, connections = 8, plugins },
  env = {},
  mount = (handlerAt) => handlerAt(""),
) {
  const log = [];
  const logger = pino({}, { write: (line) => log.push(JSON.parse(line)) });
  const { handlerAt } = createErrgraphServer({
    settings: readHttp(env),
    openView,
    connections,
    logger,
    plugins,
  });
  return { ...clientOf(await listen(mount(handlerAt))), log };
}

/** `next` gives the next event's result, or undefined once the stream has ended. */
export async function subscribe({ post }, query, headers = {}) {
  const controller = new AbortController();
  const response = await post(
    query,
    { accept: "text/event-stream", ...headers },
    { signal: controller.signal },
  );
  async function* results() {
    let text = "";
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const lines = (text + chunk).split("\n");
      text = lines.pop();
      for (const line of lines) if (line.startsWith("data: {")) yield JSON.parse(line.slice("data: ".length));
    }
  }
  const stream = results();
  return { response, next: async () => (await stream.next()).value, close: () => controller.abort() };
}

/** The graph, with `intercept(run, { session, signal })` in place of each statement that a resolver makes. */
export function intercepted({ openView, connections }, intercept) {
  return {
    connections,
    openView: async (signal) => {
      const view = await openView(signal);
      const start = (run) => intercept(run, { session: view.session, signal });
      return { ...view, session: view.session.through(start), lookUps: view.lookUps.through(start) };
    },
  };
}

/** A promise, with the function that resolves it. */
export function gate() {
  let open: () => void;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
