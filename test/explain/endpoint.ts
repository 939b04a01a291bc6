import { json } from "node:stream/consumers";
import { listen } from "../server/serving.js";

export const ANSWER = {
  meaning: "The order came after the cut-off.",
  triggers: "`order.late` is true.",
  commonSituations: "A client's clock is wrong.",
  solutions: ["Place the order earlier.", "Move the cut-off."],
  exampleFix: "```js\nrun({ late: false });\n```",
  prevention: ["Show the cut-off to the buyer."],
  strategy: "validation",
  family: "invalid-state-transition",
};

export const status =
  (code, body, headers = {}) =>
  (response) =>
    response.writeHead(code, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));

export const failure = (code, message, headers) =>
  status(code, { error: { message, type: "error" } }, headers);

export const saying = (content, { finish_reason = "stop", refusal = null } = {}) =>
  status(200, {
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 1,
    model: "served-name",
    choices: [{ index: 0, finish_reason, logprobs: null, message: { role: "assistant", content, refusal } }],
    usage: { prompt_tokens: 90, completion_tokens: 10, total_tokens: 100 },
  });

export const answering = (changes = {}) => saying(JSON.stringify({ ...ANSWER, ...changes }));

/** A stand-in for a model's server, on loopback. It gives the replies in `script` in turn, and then good ones. */
export async function startEndpoint() {
  const requests = [];
  const script = [];
  const url = await listen(async (request, response) => {
    const body = await json(request);
    const facts = JSON.parse(body.messages[1].content);
    requests.push({ path: request.url, headers: request.headers, body, facts, at: Date.now() });
    (script.shift() ?? answering())(response);
  });
  return { requests, script, env: { ERRGRAPH_MODEL_URL: `${url}/v1`, ERRGRAPH_MODEL: "small-1" } };
}
