// An error's code and HTTP status, and the calls that answer a request with an error.
import { STATUS_CODES } from "node:http";
import { type Call, namesAlong } from "../facts.js";
import { CODE_NAME, CODE_TEXT, STATUS_NAME } from "../vocabulary.js";
import { argumentsAlong, resultOf } from "./functions.js";
import { memberOfObject } from "./objects.js";
import {
  type Argument,
  type Frame,
  type Instance,
  instance,
  keysOf,
  type Run,
  type Value,
} from "./values.js";

const folded = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

const STATUSES = new Map(
  Object.entries(STATUS_CODES).flatMap(([status, name = ""]) =>
    Number(status) >= 400 ? [[folded(name), Number(status)] as const] : [],
  ),
);

const RESPONDS =
  /^(?:\w*(?:respon[sd]|json|send|reply|render|abort)\w*|status(?:code)?|code|body|entity|text|string|end|throw|error|halt|problem|write\w*)!?$/i;
const ABOUT_HTTP = /http|status|response|api|web|rest/i;

/** `NotFound`, `HTTP_404_NOT_FOUND`, `StatusNotFound`, `SC_NOT_FOUND` or `NotFoundHttpException`. */
function statusNamed(name: string): number | undefined {
  return STATUSES.get(folded(name).replace(/^(?:status|httpresponse|http|sc)|(?:http)?exception$/g, ""));
}

function statusOfValue(value: Value | undefined): number | undefined {
  if (value?.kind === "number")
    return value.value >= 400 && value.value < 600 && Number.isInteger(value.value) ? value.value : undefined;
  if (value?.kind === "table")
    return statusOfValue(value.entries.find(({ key }) => STATUS_NAME.test(key ?? ""))?.values()[0]);
  return value?.constant ? statusNamed(value.constant) : undefined;
}

function statusAmong(args: Argument[]): number | undefined {
  for (const { key, values } of args) {
    const [value, ...others] = values();
    const isSymbol = value?.kind === "text" && STATUS_NAME.test(key ?? "");
    const status = isSymbol ? statusNamed(keysOf(value).at(-1) ?? "") : statusOfValue(value);
    if (status && others.length === 0) return status;
  }
  return undefined;
}

/** The object's fields, members and options that have such a name, and one sure value. */
function valuesNamed(pattern: RegExp, object: Instance, run: Run): Value[] {
  const classes = object.facts ? run.project.lineage(object.facts) : [];
  const names = [
    ...object.fields.keys(),
    ...classes.flatMap((each) => [...run.project.ownMembers(each).keys()]),
  ];
  const options = object.inherited
    .flatMap(({ values }) => values())
    .flatMap((value) => (value.kind === "table" ? value.entries : []));
  return [
    ...names.filter((name) => pattern.test(name)).map((name) => memberOfObject(object, name, run)),
    ...options.filter(({ key }) => pattern.test(key ?? "")).map(({ values }) => values()),
  ]
    .map((values) =>
      values.flatMap((value) => (value.kind === "function" ? resultOf(value, [], run) : value)),
    )
    .flatMap((values) => (values.length === 1 ? values : []));
}

export function statusOf(object: Instance, run: Run): number | null {
  const own = valuesNamed(STATUS_NAME, object, run).map(statusOfValue).find(Boolean);
  if (own) return own;
  const ancestry = object.facts ? run.project.ancestry(object.facts) : [object.className ?? ""];
  const isHttp =
    object.className === null ||
    object.raiser?.errorType === "http" ||
    ancestry.some((name) => ABOUT_HTTP.test(name));
  const byArgument = isHttp ? (statusAmong(object.inherited) ?? statusAmong(object.given)) : undefined;
  // A framework's `NotFoundException` is a 404, but the project's own may be anything.
  const outside = object.facts ? ancestry.at(-1) : object.className;
  return byArgument ?? (outside !== object.facts?.name ? statusNamed(outside ?? "") : undefined) ?? null;
}

export function codeOf(object: Instance, run: Run): string | null {
  for (const value of valuesNamed(CODE_NAME, object, run)) {
    const code = keysOf(value).at(-1);
    if (code && /^[\w.:/-]{1,100}$/.test(code) && code !== "0" && value.kind !== "class") return code;
  }
  return codeAmong(object.given);
}

/** An argument that is written as codes are: `"E_SLOW"`, `"TS2304"` or `Code.USER_NOT_FOUND`. */
export function codeAmong(args: Argument[]): string | null {
  for (const { values } of args.slice(0, 2)) {
    const [value, ...others] = values();
    const key =
      value?.kind === "text" ? keysOf(value).at(-1) : value?.kind === "object" ? value.constant : undefined;
    if (key && others.length === 0 && CODE_TEXT.test(key)) return key;
  }
  return null;
}

/** A call, or a chain of them, that gives an error status and a body: `res.status(404).send("No such user")`. */
export function responseOf(call: Call, frame: Frame): Instance | undefined {
  const names = namesAlong(call.callee);
  const name = names.at(-1) ?? "";
  if (!RESPONDS.test(name) && !statusNamed(name)) return undefined;
  const args = argumentsAlong(call, frame);
  const status = statusAmong(args) ?? names.slice(-2).map(statusNamed).find(Boolean);
  if (!status) return undefined;
  const response = instance(null, args, { raiser: { calls: RESPONDS, errorType: "http" } });
  response.fields.set("status", () => [{ kind: "number", value: status }]);
  return response;
}
