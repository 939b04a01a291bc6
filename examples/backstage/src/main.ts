// Prints what a component can throw, as a card on its page would show it.
import { isComponentEntity } from "@backstage/catalog-model";
import { dependenciesOf, readEntities } from "./catalog.js";
import { type Connection, errorsOf, errorsWhere, serviceOf } from "./client.js";

const { ERRGRAPH_URL = "http://127.0.0.1:4000", ERRGRAPH_KEY } = process.env;
const name = process.argv[2] ?? "checkout";

const entities = [
  ...(await readEntities(new URL("../catalog-info.yaml", import.meta.url))),
  ...(await readEntities(new URL("../components.yaml", import.meta.url))),
];
const component = entities.filter(isComponentEntity).find((entity) => entity.metadata.name === name);
if (!component) throw new Error(`components.yaml has no component named ${name}.`);

const connection: Connection = {
  baseUrl: ERRGRAPH_URL,
  // Inside Backstage, the proxy adds the key.
  fetch: (url, init) => {
    const headers = new Headers(init?.headers);
    if (ERRGRAPH_KEY) headers.set("authorization", `Bearer ${ERRGRAPH_KEY}`);
    return fetch(url, { ...init, headers });
  },
};

const service = await serviceOf(connection, component);
const errors = service
  ? errorsWhere(connection, { services: [service] })
  : errorsOf(connection, dependenciesOf(component, entities));

console.log(service ? `The service ${service} can throw:` : `The libraries of ${name} can throw:`);
for await (const error of errors) {
  console.log(`\n${error.severity} in ${error.repo.name}: ${error.errorMessage}`);
  if (error.solutions[0]) console.log(`  ${error.solutions[0]}`);
  // A path, unless the server has ERRGRAPH_PUBLIC_URL.
  console.log(`  ${new URL(error.url, ERRGRAPH_URL)}`);
}
