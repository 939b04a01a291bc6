import { once } from "node:events";
import { createErrgraph } from "errgraph";
import Fastify from "fastify";

const errgraph = await createErrgraph({ serving: true, seedIfNew: true });

const app = Fastify();
app.addHook("onClose", () => errgraph.close());

// In a plugin, so that the app's other routes keep their body parsers.
app.register(
  async (scope) => {
    // errgraph reads each body itself, under its own limit.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser("*", (_request, _body, done) => done(null));

    const handler = errgraph.handlerAt(scope.prefix);
    const handOver = (request, reply) => {
      reply.hijack();
      handler(request.raw, reply.raw);
    };
    scope.all("/", handOver);
    scope.all("/*", handOver);
  },
  { prefix: "/errors" },
);

// A route of the app's own, which asks errgraph in this process.
app.get("/explain", async (request, reply) => {
  const { data, errors } = await errgraph.execute({
    query:
      "query ($text: String!) { identify(text: $text) { rootCause { error { errorMessage solutions } } } }",
    variables: { text: request.query.text },
  });
  if (errors) return reply.code(400).send({ errors });
  return data.identify.rootCause?.error ?? null;
});

const address = await app.listen({ host: "127.0.0.1", port: Number(process.env.PORT ?? 3000) });
console.log(`Fastify is serving ${address}/errors/`);

await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
await app.close();
