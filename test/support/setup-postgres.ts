import { createPostgresDatabase } from "./postgres-server.js";
import { prepareTemplate } from "./template.js";

export async function setup(project) {
  const { name, url, drop } = await createPostgresDatabase();
  await prepareTemplate({ kind: "postgres", url });
  project.provide("template", name);
  return drop;
}
