import fc from "fast-check";
import { expect, it } from "vitest";
import { maskSecrets } from "../../src/record/secrets.js";

// Put together here, so that no scanner of secrets takes this file for a leak.
const random = "q7Zk2M9xW4pL8vB3nR6tY1cD5fG0hJ2sA9eU";

it.each([
  [`const key = "AKIA${"J7Q2".repeat(4)}";`, 'const key = "****";'],
  [`connect("ghp_${random}")`, 'connect("****")'],
  [`stripe("sk_live_${random}")`, 'stripe("****")'],
  [`jwt = eyJ${random}.${random}.${random}`, "jwt = ****"],
  ['dbPassword = "hunter2"', 'dbPassword = "****"'],
  ["'password' => 'correct horse battery',", "'password' => '****',"],
  ['const API_KEY: &str = "abcdef";', 'const API_KEY: &str = "****";'],
  ['if (secret === "open-sesame") {', 'if (secret === "****") {'],
  [`token := "${random}"`, 'token := "****"'],
  [`getenv("DB_PASSWORD", "${random}")`, 'getenv("DB_PASSWORD", "****")'],
  ['process.env.DB_PASSWORD ?? "hunter"', 'process.env.DB_PASSWORD ?? "****"'],
  ['url = "postgres://app:p@ss1@db/shop"', 'url = "postgres://app:****@db/shop"'],
  ['"Server=db;Password=hunter2;"', '"Server=db;Password=****;"'],
  ['"Server=db;Password=Su#per$ecret9;"', '"Server=db;Password=****;"'],
  ['"Password=hunter2;Server=db"', '"Password=****;Server=db"'],
  ['"host=db user=app password=hunter2 port=5432"', '"host=db user=app password=**** port=5432"'],
  ['sql.Open("mysql", "app:hunter2@tcp(db:3306)/shop")', 'sql.Open("mysql", "app:****@tcp(db:3306)/shop")'],
  ["SECRET_KEY = 'k2%d8&x!9z@q#w7e5r'", "SECRET_KEY = '****'"],
  [`secret_key_base = "${random}"`, 'secret_key_base = "****"'],
  [`headers.set("Bearer ${random}")`, 'headers.set("Bearer ****")'],
  [
    `-----BEGIN RSA PRIVATE KEY-----\n${random}\n${random}\n-----END RSA PRIVATE KEY-----`,
    "-----BEGIN RSA PRIVATE KEY-----\n****\n****\n-----END RSA PRIVATE KEY-----",
  ],
])("masks %s", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

it.each([
  'INVALID_PASSWORD = "The password is wrong"',
  'if (token === "function") next()',
  "Unexpected token: '${found}'",
  'throw new Error("Bad password: " + user + " may not enter")',
  "password = config.password",
  "Basic authentication failed, as did Bearer Authentication",
  "postgres://${user}:${password}@db/shop",
  "Errorf(\"bad password: '%s, %s'\", a, b)",
  "connect(user=user, password=password)",
  'Sprintf("host=%s user=%s password=%s dbname=%s")',
  'Sprintf("%s:%s@tcp(%s)/shop")',
  '$"Server={host};Password={password};"',
  "npm_config_registry_override_value",
])("leaves %s", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

it("keeps every line where it was", () => {
  const pieces = ["password", " = ", '"', "'", "\n", "\\", random, "://a:", "@", "Bearer ", ";pwd="];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (parts) => {
      const text = parts.join("");
      expect(maskSecrets(text).split("\n")).toHaveLength(text.split("\n").length);
    }),
  );
});
