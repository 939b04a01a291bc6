// OpenTelemetry's JSON: the log records of an export, and the exceptions that its spans recorded.
import { levelNamed } from "../levels.js";
import { fieldsOf, itemsOf, type Json, type LogRecord, printException, textOf } from "./record.js";

/** Each has four numbers, from 1. */
const SEVERITIES = ["debug", "debug", "info", "warn", "error", "fatal"];

function unwrap(anyValue: Json): Json {
  const { kvlistValue, arrayValue, ...scalar } = fieldsOf(anyValue);
  if (kvlistValue) return attributesOf(fieldsOf(kvlistValue).values);
  return arrayValue ? itemsOf(fieldsOf(arrayValue).values).map(unwrap) : Object.values(scalar)[0];
}

function attributesOf(list: Json): Record<string, Json> {
  return Object.fromEntries(itemsOf(list).map(({ key, value }) => [textOf(key), unwrap(value)]));
}

function toRecord(fields: Record<string, Json>, line: number): LogRecord {
  const { severityNumber, severityText, timeUnixNano, observedTimeUnixNano } = fields;
  const attributes = attributesOf(fields.attributes);
  const attribute = (name: string): string => textOf(attributes[`exception.${name}`]);
  const exception = printException(attribute("type"), attribute("message"), attribute("stacktrace"));
  const body = unwrap(fields.body);
  const named = textOf(severityText) || /^SEVERITY_NUMBER_([A-Z]+)/.exec(textOf(severityNumber))?.[1];
  const nanoseconds = Number(timeUnixNano) || Number(observedTimeUnixNano);
  return {
    text: [typeof body === "object" ? JSON.stringify(body) : textOf(body), exception]
      .filter(Boolean)
      .join("\n"),
    level:
      SEVERITIES[Math.ceil(Number(severityNumber) / 4) - 1] ??
      levelNamed(named) ??
      (exception ? "error" : undefined),
    time: nanoseconds ? Math.round(nanoseconds / 1e6) : undefined,
    line,
  };
}

/** Undefined for any other JSON. */
export function readOtlp(json: Json, line: number): LogRecord[] | undefined {
  const { resourceLogs, resourceSpans } = fieldsOf(json);
  if (!resourceLogs && !resourceSpans) return undefined;
  const below = (list: Json, ...path: string[]): Record<string, Json>[] =>
    path.reduce((items, name) => items.flatMap((item) => itemsOf(item[name])), itemsOf(list));
  return [
    ...below(resourceLogs, "scopeLogs", "logRecords"),
    ...below(resourceSpans, "scopeSpans", "spans", "events").filter(({ name }) => name === "exception"),
  ].map((fields) => toRecord(fields, line));
}
