import { once } from "node:events";
import { createErrgraph } from "errgraph";
import express from "express";

const errgraph = await createErrgraph({ serving: true, seedIfNew: true });

const app = express();

// Before any body parser, so that errgraph's limit on the size of a body applies, and not the parser's.
app.use("/errors", errgraph.handler);

// A route of the app's own, which asks errgraph in this process.
app.get("/explain", async (request, response) => {
  const { data, errors } = await errgraph.execute({
    query:
      "query ($text: String!) { identify(text: $text) { rootCause { error { errorMessage solutions } } } }",
    variables: { text: request.query.text },
  });
  if (errors) response.status(400).json({ errors });
  else response.json(data.identify.rootCause?.error ?? null);
});

const server = app.listen(process.env.PORT ?? 3000, "127.0.0.1");
await once(server, "listening");
console.log(`Express is serving http://127.0.0.1:${server.address().port}/errors/`);

await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
await once(server.close(), "close");
await errgraph.close();
