import { resolve } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect } from "vitest";
import { bearer } from "../server/serving.js";
import { afterFile } from "../support/database.js";

/** The SDK's own client, which also checks each structured answer against the tool's schema. */
async function connect(transport, options) {
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(transport);
  afterFile(() => client.close());
  const { tools } = await client.listTools();
  const callTool = (name, input = {}) => client.callTool({ name, arguments: input });
  return {
    client,
    tools,
    names: tools.map(({ name }) => name),
    /** The Markdown as `text`, beside the fields of the structured content. */
    async call(name, input) {
      const { isError, content, structuredContent } = await callTool(name, input);
      expect(isError ? content[0].text : null).toBeNull();
      return { text: content[0].text, ...structuredContent };
    },
    /** The message of a call that must fail. */
    async fault(name, input) {
      const { isError, content } = await callTool(name, input);
      expect(isError).toBe(true);
      return content[0].text;
    },
  };
}

export function overHttp(url, key, options) {
  const requestInit = { headers: key ? bearer(key) : {} };
  return connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }), options);
}

export function overStdio(env, flags = [], options = undefined) {
  const args = [resolve("dist/cli/main.js"), "mcp", ...flags];
  return connect(new StdioClientTransport({ command: process.execPath, args, env }), options);
}
