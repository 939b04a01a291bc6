import { defineConfig } from "vitest/config";

const databaseTests = ["test/**/*.db.test.ts"];

// These test what lies outside the server, so they run only on the quickest database at hand.
const outsideTests = [
  "test/examples/**",
  "test/pages/{browser,provider}.db.test.ts",
  "test/server/graphiql.db.test.ts",
];
const quickestDatabase = process.env.TEST_POSTGRES_URL ? "postgres" : "embedded";

const onDatabase = (name: string) => ({
  extends: true as const,
  test: {
    name,
    include: databaseTests,
    exclude: name === quickestDatabase ? [] : outsideTests,
    env: { TEST_DATABASE: name },
    globalSetup: `test/support/setup-${name}.ts`,
  },
});

if (!process.env.TEST_POSTGRES_URL) {
  const remedy = "set TEST_POSTGRES_URL to a server where they may create databases.";
  if (process.env.ERRGRAPH_TEST_ALL) throw new Error(`The tests on Postgres cannot run: ${remedy}`);
  console.warn(`Skipping the tests on Postgres: ${remedy}`);
}

export default defineConfig({
  // Without this, graphql is loaded twice: as an ES module here, and as CommonJS by its plugins.
  resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
  test: {
    maxWorkers: "100%",
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Loading the modules anew for each file would take a third of the time.
    isolate: false,
    setupFiles: "test/support/setup-file.ts",
    projects: [
      { extends: true, test: { name: "unit", include: ["test/**/*.test.ts"], exclude: databaseTests } },
      onDatabase("embedded"),
      ...(process.env.TEST_POSTGRES_URL ? [onDatabase("postgres")] : []),
    ],
  },
});
