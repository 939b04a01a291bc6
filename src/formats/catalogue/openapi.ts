// The error responses of an OpenAPI 3 or Swagger 2 document.
import { InvalidValue, isObject } from "../../record/fields.js";
import type { Note } from "../read-options.js";
import { withoutMark } from "../repeated-keys.js";
import { printable, UnreadableInput } from "../unreadable-input.js";
import type { Values } from "./columns.js";
import type { Item } from "./items.js";
import { fold } from "./names.js";

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];
const ERROR_STATUS = /^[45][\dx]{2}$/i;
/** The `default` response stands for success as often as for failure. */
const FAILURE = /error|fail|problem|unexpected|invalid/i;

/** Folded, and best first. RFC 9457 has `detail` and `title`, and OAuth has `error_description` and `error`. */
const MESSAGE_NAMES = [
  "message",
  "errormessage",
  "msg",
  "detail",
  "errordescription",
  "description",
  "title",
  "error",
];
const CODE_NAMES = ["errorcode", "errcode", "code", "error"];

const MAX_DEPTH = 8;

interface Response {
  status: string;
  operation: string | null;
  values: Values;
}

/** One example of a response's body, and what the document says about it. */
interface Example {
  body: unknown;
  about?: unknown;
}

const fieldsOf = (value: unknown): Values => (isObject(value) ? value : {});
const isText = (value: unknown): boolean =>
  value instanceof InvalidValue || (typeof value === "string" && value.trim() !== "" && value !== "string");

export function isOpenApi(root: unknown): root is Values {
  return isObject(root) && ("openapi" in root || "swagger" in root) && ("paths" in root || "info" in root);
}

/** Follows `$ref` within the document. `onLost` hears of one that leads elsewhere. */
function resolver(root: Values, onLost: (ref: string) => void): (value: unknown) => Values {
  return (value) => {
    let node = fieldsOf(value);
    for (let depth = 0; typeof node.$ref === "string" && depth < MAX_DEPTH; depth++) {
      const { $ref, ...own } = node;
      const [file, ...steps] = $ref.replaceAll("%7B", "{").replaceAll("%7D", "}").split("/");
      const target = steps.reduce<unknown>(
        (parent, step) => Object(parent)[step.replaceAll("~1", "/").replaceAll("~0", "~")],
        file === "#" ? root : null,
      );
      if (!isObject(target)) onLost($ref);
      node = { ...fieldsOf(target), ...own };
    }
    return node;
  };
}

function errorResponses(root: Values, resolve: (value: unknown) => Values): Response[] {
  const used = Object.entries(fieldsOf(root.paths)).flatMap(([path, item]) =>
    METHODS.flatMap((method) =>
      Object.entries(fieldsOf(fieldsOf(resolve(item)[method]).responses))
        .map(([status, response]) => [withoutMark(status), response] as const)
        .filter(([status]) => ERROR_STATUS.test(status) || status === "default")
        .map(([status, response]) => ({
          status,
          operation: `${method.toUpperCase()} ${withoutMark(path)}`,
          values: resolve(response),
        }))
        .filter(({ status, values }) => status !== "default" || FAILURE.test(String(values.description))),
    ),
  );
  if (used.length > 0) return used;
  // A document that others share has responses and no paths.
  return Object.entries(fieldsOf(fieldsOf(root.components).responses ?? root.responses))
    .map(([name, response]) => ({
      name,
      status: /[45]\d\d/.exec(name)?.[0] ?? "",
      operation: null,
      values: resolve(response),
    }))
    .filter(
      ({ name, status, values }) => status !== "" || FAILURE.test(`${name} ${String(values.description)}`),
    );
}

/** The message and code in a body, which may hold them within `error` or a list of `errors`. */
function readBody(body: unknown, depth = 0): { message: unknown; code?: unknown }[] {
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(body)) return body.flatMap((item) => readBody(item, depth + 1));
  if (isText(body)) return /^\s*[<[{]/.test(String(body)) ? [] : [{ message: body }];
  const values = new Map(Object.entries(fieldsOf(body)).map(([key, value]) => [fold(key), value]));
  const name = MESSAGE_NAMES.find((name) => isText(values.get(name)));
  if (name === undefined)
    return [...values.values()]
      .filter((value) => typeof value === "object")
      .flatMap((value) => readBody(value, depth + 1));
  const code = CODE_NAMES.filter((other) => other !== name)
    .map((other) => values.get(other))
    .find((value) => typeof value === "number" || (isText(value) && /^\S+$/.test(String(value))));
  return [{ message: values.get(name), code }];
}

export function readOpenApiItems(root: Values, note: Note): Item[] {
  const lost = new Set<string>();
  const resolve = resolver(root, (ref) => lost.add(ref));
  const responses = errorResponses(root, resolve);
  // Swagger 2 has on the response what OpenAPI 3 has for each media type.
  const mediaOf = ({ values }: Response): Values[] =>
    values.content ? Object.values(fieldsOf(values.content)).map(fieldsOf) : [values];
  const schemaName = ({ schema }: Values): unknown => fieldsOf(schema).$ref;
  const statusesOf = new Map<unknown, Set<string>>();
  for (const response of responses) {
    for (const name of mediaOf(response).map(schemaName))
      statusesOf.set(name, (statusesOf.get(name) ?? new Set<string>()).add(response.status));
  }

  function examplesIn(media: Values): Example[] {
    const examples = Object.values(fieldsOf(media.examples)).map((given): Example => {
      if (!root.openapi) return { body: given };
      const { value, description, summary } = resolve(given);
      return { body: value, about: description ?? summary };
    });
    if (examples.length > 0 || media.example) return [...examples, { body: media.example }];
    // The example of a schema that serves several statuses is true of one at most.
    if (schemaName(media) && (statusesOf.get(schemaName(media))?.size ?? 0) > 1) return [];
    const { example, properties } = resolve(media.schema);
    const ofProperties = Object.entries(fieldsOf(properties)).map(([name, property]) => [
      name,
      fieldsOf(property).example,
    ]);
    return [{ body: example ?? Object.fromEntries(ofProperties) }];
  }

  const items = new Map<string, { position: { path: string }; values: Values; operations: Set<string> }>();
  for (const response of responses) {
    const { status, operation } = response;
    const { description } = response.values;
    const shown = mediaOf(response)
      .flatMap(examplesIn)
      .flatMap(({ body, about }) =>
        readBody(body).map((error) => ({ ...error, documentation: about ?? description })),
      );
    const errors =
      shown.length > 0
        ? shown
        : isText(description)
          ? [{ message: description, code: null, documentation: null }]
          : [];
    for (const { message, code, documentation } of errors) {
      // A code that repeats the status names no error.
      const errorCode = String(code) === status ? null : code;
      const name = JSON.stringify([status, errorCode, message]);
      const item = items.get(name) ?? {
        position: { path: printable(`${operation ?? "responses"} > ${status}`) },
        values: {
          errorMessage: typeof message === "string" ? message.trim() : message,
          errorCode,
          httpStatus: /^\d+$/.test(status) ? Number(status) : null,
          errorType: "http",
          documentation: documentation === message ? null : documentation,
        },
        operations: new Set<string>(),
      };
      if (operation) item.operations.add(operation);
      items.set(name, item);
    }
  }

  const [firstLost] = lost;
  const remark =
    firstLost &&
    `${lost.size} of its references lead out of the file, such as ${printable(firstLost)}; bundle it into one file to have them read`;
  if (items.size === 0)
    throw new UnreadableInput(remark ?? "the OpenAPI document describes no error response");
  if (remark) note(remark);
  return [...items.values()].map(({ position, values, operations }) => ({
    position,
    values: { ...values, operations: operations.size > 0 ? [...operations] : null },
  }));
}
