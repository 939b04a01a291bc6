import { expect, it } from "vitest";
import { maskLog } from "../../src/identify/log/secrets.js";

it.each([
  ["cannot open postgres://app:%24hunter2@db/shop", "cannot open postgres://app:****@db/shop"],
  ["cannot open mongodb://root:$hunter@mongo/shop", "cannot open mongodb://root:****@mongo/shop"],
  [`cannot clone https://${"a1".repeat(20)}@git.test/shop`, "cannot clone https://****@git.test/shop"],
  ["DB_PASS=hunter DB_HOST=db", "DB_PASS=**** DB_HOST=db"],
  ["{User:app Password:hunter2 Host:db}", "{User:app Password:**** Host:db}"],
  ["Login[user = app, password = hunter2]", "Login[user = app, password = ****]"],
  ["password: P@ssw0rd was refused", "password: **** was refused"],
  ["password: hunter", "password: ****"],
  ["user: app, password: hunter was refused", "user: app, password: **** was refused"],
  ["{User:app Password:hunter}", "{User:app Password:****}"],
  ['{"password":"a{b}c","user":"app"}', '{"password":"****","user":"app"}'],
  ['{"password": "my-password"}', '{"password": "****"}'],
  ['{"password":123456}', '{"password":****}'],
  ['{"access_token":"abcdefghijkl"}', '{"access_token":"****"}'],
  ["{\\'password\\': \\'hunter\\'}", "{\\'password\\': \\'****\\'}"],
  ["SECRET_KEY_BASE=9f86d081", "SECRET_KEY_BASE=****"],
  ["secret_key: 9f86d081, api_key = 9f86d081", "secret_key: ****, api_key = ****"],
  ["{User:app Token:9f86d081}", "{User:app Token:****}"],
  ["password=ab&cd1234 was refused", "password=**** was refused"],
  ["password=hunter&user=app", "password=****&user=app"],
  ["mysqldump -u app -phunter shop failed", "mysqldump -u app -p**** shop failed"],
  [`Invalid API key ${"a1".repeat(10)}`, "Invalid API key ****"],
  ["<password>hunter</password>", "<password>****</password>"],
  [
    "Command failed: curl -s -u admin:hunter https://shop.test",
    "Command failed: curl -s -u admin:**** https://shop.test",
  ],
])("masks %s", (text, masked) => {
  expect(maskLog(text)).toBe(masked);
});

it.each([
  "cannot read password: permission denied",
  "invalid password: too short",
  "cannot check password: expired",
  "cannot hash password: bcrypt: cost is out of range",
  "at shop::password::verify",
  "tests: pass=12 fail=1",
  "usage: login <user> <password> <host>",
  "at shop::secret::decode_base64",
  "cannot clone https://deploy@git.test/shop",
  "GET http://registry.test:4873/@shop/cart failed",
  "docker run -u 1000:1000 shop",
  "mysql --protocol=tcp -p shop",
  "Invalid API key for account 12",
])("leaves %s", (text) => {
  expect(maskLog(text)).toBe(text);
});
