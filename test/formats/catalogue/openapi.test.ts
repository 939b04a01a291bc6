import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readWith } from "../reading.js";

const read = (document, write = JSON.stringify) => readWith(write(document), { asRepo: "acme/shop" });
const summary = ({ records }) => records.map((one) => [one.httpStatus, one.errorCode, one.errorMessage]);
const json = (media) => ({ content: { "application/json": media } });
const ref = (path) => ({ $ref: `#/components/${path}` });

const DOCUMENT = {
  openapi: "3.1.0",
  info: { title: "Shop", description: "code, message\nRead on." },
  paths: {
    "/baskets": {
      get: {
        responses: {
          200: { description: "Fine", ...json({ example: { message: "Hello" } }) },
          401: ref("responses/Unknown"),
          404: { description: "Not allowed", ...json({ schema: ref("schemas/Problem") }) },
          default: { description: "The basket" },
        },
      },
      post: {
        responses: {
          400: {
            description: "Bad basket",
            ...json({
              examples: {
                empty: { summary: "Nothing in it", value: { code: "EMPTY", message: "The basket is empty" } },
                old: ref("examples/Old"),
              },
            }),
          },
          401: ref("responses/Unknown"),
          403: { description: "Not allowed", ...json({ schema: ref("schemas/Problem") }) },
          409: {
            description: "Conflict",
            ...json({
              schema: { properties: { code: { example: 409 }, detail: { example: "It is paid" } } },
            }),
          },
          "5XX": { description: "We failed" },
          429: { $ref: "common.yaml#/TooMany" },
        },
      },
    },
  },
  components: {
    responses: {
      Unknown: {
        description: "Who?",
        ...json({ example: { error: "invalid_token", error_description: "It expired" } }),
      },
    },
    examples: { Old: { value: { errors: [{ code: "OLD", title: "The coupon ran out" }] } } },
    schemas: { Problem: { example: { message: "Something" } } },
  },
};

test.each([
  ["JSON", JSON.stringify],
  ["YAML", stringify],
])("reads each error of a document in %s once", async (_, write) => {
  const result = await read(DOCUMENT, write);
  expect(summary(result)).toEqual([
    [401, "invalid_token", "It expired"],
    [404, null, "Not allowed"],
    [400, "EMPTY", "The basket is empty"],
    [400, "OLD", "The coupon ran out"],
    [403, null, "Not allowed"],
    [409, null, "It is paid"],
    [null, null, "We failed"],
  ]);
  expect(new Set(result.records.map(({ id }) => id)).size).toBe(7);
  expect(result.records[0]).toMatchObject({
    errorType: "http",
    documentation: "Who?",
    extra: { operations: ["GET /baskets", "POST /baskets"] },
  });
  expect(result.notes).toEqual([expect.stringContaining("common.yaml#/TooMany")]);
});

test("reads Swagger 2", async () => {
  const responses = { 404: { $ref: "#/responses/Gone" }, default: { description: "Unexpected error" } };
  const Gone = {
    description: "Gone",
    examples: { "application/json": { error: { code: 7, message: "No basket" } } },
  };
  expect(
    summary(await read({ swagger: "2.0", paths: { "/": { get: { responses } } }, responses: { Gone } })),
  ).toEqual([
    [404, "7", "No basket"],
    [null, null, "Unexpected error"],
  ]);
});

test("reads the responses of a document that others share", async () => {
  const responses = { Generic404: { description: "Not found" }, Created: { description: "Made" } };
  expect(summary(await read({ openapi: "3.0.3", info: {}, components: { responses } }))).toEqual([
    [404, null, "Not found"],
  ]);
});

test("refuses a document with no errors, and ends a loop of references", async () => {
  const paths = { "/": { get: { responses: { 400: ref("responses/Loop") } } } };
  await expect(
    read({ openapi: "3.0.3", paths, components: { responses: { Loop: ref("responses/Loop") } } }),
  ).rejects.toThrow("describes no error response");
});
