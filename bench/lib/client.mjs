import { gunzipSync } from "node:zlib";
import { Pool } from "undici";

export const CONNECTIONS = 16;

export function connectTo(origin, headers = {}) {
  const pool = new Pool(origin, { connections: CONNECTIONS });

  /** Returns the answer unparsed, as parsing it would take CPU from the server. Throws on any error. */
  async function post(body) {
    const response = await pool.request({
      path: "/graphql",
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
    });
    const answer = Buffer.from(await response.body.arrayBuffer());
    if (response.statusCode !== 200 || answer.includes('"errors":[')) {
      throw new Error(
        `Status ${response.statusCode} for ${body.slice(0, 300)}: ${answer.toString().slice(0, 300)}`,
      );
    }
    return { answer, isPacked: response.headers["content-encoding"] === "gzip" };
  }

  async function send(body) {
    const { answer, isPacked } = await post(body);
    return JSON.parse(isPacked ? gunzipSync(answer) : answer).data;
  }

  return {
    post,
    send,
    ask: (query, variables) => send(JSON.stringify({ query, variables })),
    close: () => pool.destroy(),
  };
}

/** Sends the bodies round and round on every connection. Returns requests a second. */
export async function throughput(client, bodies, seconds) {
  const started = performance.now();
  let sent = 0;
  await Promise.all(
    Array.from({ length: CONNECTIONS }, async () => {
      while (performance.now() - started < seconds * 1000) await client.post(bodies[sent++ % bodies.length]);
    }),
  );
  return Math.round((sent * 1000) / (performance.now() - started));
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** Runs `action` for each input in turn, after a few to warm up. Returns milliseconds. */
export async function latency(inputs, action) {
  for (const input of inputs.slice(0, 5)) await action(input);
  const times = [];
  for (const input of inputs.slice(5)) {
    const started = performance.now();
    await action(input);
    times.push(performance.now() - started);
  }
  const at = (share) => Number(percentile(times, share).toFixed(1));
  return { median: at(0.5), p95: at(0.95), max: at(1) };
}
