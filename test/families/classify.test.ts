import { expect, it } from "vitest";
import { classify, rankFamilies } from "../../src/families/classify.js";

it.each([
  [{ message: "The export to ${bucket} timed out after %d seconds" }, "request-timeout"],
  [{ message: "couldn't parse the order's JSON: {cause}" }, "json-parse-error"],
  [{ message: "No basket was specified" }, "missing-required-argument"],
  [{ message: "The import was cancelled" }, "operation-cancelled"],
  [{ message: "{name}", errorClass: "FileNotFoundException" }, "file-not-found"],
  [{ message: "Try later", errorCode: "ECONNREFUSED" }, "connection-refused"],
  [{ message: "Slow down", httpStatus: 429 }, "rate-limit-exceeded"],
  [{ message: "Expected {a}, got {b}", condition: "!isinstance(a, b)" }, "type-mismatch"],
])("gives %o its family", (error, family) => {
  expect(classify(error).family).toBe(family);
});

it.each([
  "The moon is in the wrong house",
  "This driver does not provide joins",
  "Send a cancel code",
  "The linter failed with status {status}",
  "The pool is empty",
])("gives no family that only a word of %j points to", (message) => {
  expect(classify({ message }).family).toBeNull();
});

it("suggests from a hint that is too weak to decide", () => {
  const error = { message: "Something about the checksum" };
  expect(classify(error).family).toBeNull();
  expect(rankFamilies(error)).toMatchObject([{ family: "checksum-mismatch" }]);
});

it("tags an error by its family and its topics", () => {
  expect(classify({ message: "Cannot connect to the TLS proxy" }).tags).toEqual(["network", "tls", "proxy"]);
});
