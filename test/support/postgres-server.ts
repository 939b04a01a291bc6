import { randomUUID } from "node:crypto";
import postgres from "postgres";

async function administer(statement) {
  const client = postgres(process.env.TEST_POSTGRES_URL, { max: 1 });
  await client.unsafe(statement).finally(() => client.end());
}

export async function createPostgresDatabase(template = "template0", settings = "") {
  const name = `errgraph_test_${randomUUID().slice(0, 8)}`;
  await administer(`create database ${name} template ${template} ${settings}`);
  const url = new URL(process.env.TEST_POSTGRES_URL);
  url.pathname = `/${name}`;
  return { name, url: url.href, drop: () => administer(`drop database ${name} with (force)`) };
}
