import { once } from "node:events";
import { createServer } from "node:http";
import { useOpenTelemetry } from "@envelop/opentelemetry";
import { context, propagation } from "@opentelemetry/api";
import { ConsoleSpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { createErrgraph } from "errgraph";

// Put your collector's exporter in the place of the console's.
const provider = new NodeTracerProvider({
  spanProcessors: [new SimpleSpanProcessor(new ConsoleSpanExporter())],
});
provider.register();

// Without `variables`, no pasted log reaches a span.
const errgraph = await createErrgraph({ serving: true, plugins: [useOpenTelemetry({}, provider)] });
if (errgraph.migration.created) await errgraph.seed();

// Continues the caller's trace. OpenTelemetry's instrumentation of node:http would do this too.
const server = createServer((request, response) =>
  context.with(propagation.extract(context.active(), request.headers), () =>
    errgraph.handler(request, response),
  ),
).listen(process.env.PORT ?? 3000, "127.0.0.1");
await once(server, "listening");
console.log(`errgraph is serving http://127.0.0.1:${server.address().port}/`);

await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
await once(server.close(), "close");
await errgraph.close();
await provider.shutdown();
