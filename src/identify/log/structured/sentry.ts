// A Sentry event, as an SDK sends it or as Sentry's API gives it back.
import { parseInstant } from "../../../record/dates.js";
import { levelNamed } from "../levels.js";
import { fieldsOf, itemsOf, type Json, type LogRecord, textOf } from "./record.js";

const PYTHON_CAUSE = "\nThe above exception was the direct cause of the following exception:\n";

function printFrame(frame: Record<string, Json>, platform: string): string {
  const file = textOf(frame.abs_path ?? frame.absPath ?? frame.filename ?? frame.module);
  const line = textOf(frame.lineno ?? frame.lineNo) || "0";
  const name = textOf(frame.function) || "?";
  if (platform === "python") return `  File "${file}", line ${line}, in ${name}`;
  if (platform === "java") return `\tat ${textOf(frame.module)}.${name}(${textOf(frame.filename)}:${line})`;
  return `    at ${name.replace(/\(.*/, "")} (${file}:${line})`;
}

/** Sentry lists frames as Python prints them: the throw comes last. */
function printException({ type, value, stacktrace }: Record<string, Json>, platform: string): string {
  const heading = [textOf(type), textOf(value)].filter(Boolean).join(": ");
  const frames = itemsOf(fieldsOf(stacktrace).frames).map((frame) => printFrame(frame, platform));
  if (platform === "python") return ["Traceback (most recent call last):", ...frames, heading].join("\n");
  return [heading, ...frames.reverse()].join("\n");
}

function toRecord(event: Record<string, Json>, line: number): LogRecord {
  const platform = textOf(event.platform);
  const held = event.exception ?? itemsOf(event.entries).find(({ type }) => type === "exception")?.data;
  const rootFirst = itemsOf(fieldsOf(held).values ?? held).map((one) => printException(one, platform));
  const chain =
    platform === "python" ? rootFirst.join(PYTHON_CAUSE) : rootFirst.reverse().join("\nCaused by: ");
  const { formatted, message } = fieldsOf(event.logentry ?? event.message);
  const time = event.timestamp ?? event.dateCreated;
  return {
    text: chain || textOf(formatted ?? message ?? event.message ?? event.title),
    level:
      levelNamed(textOf(event.level ?? itemsOf(event.tags).find(({ key }) => key === "level")?.value)) ||
      "error",
    time:
      typeof time === "number"
        ? Math.round(time * 1000)
        : Date.parse(parseInstant(textOf(time)) ?? "") || undefined,
    line,
  };
}

/** Other loggers have an `event_id` too, but not with a platform or with a list of exceptions. */
function isEvent({ event_id, eventID, platform, exception }: Record<string, Json>): boolean {
  const isNamed = event_id !== undefined || eventID !== undefined;
  return (isNamed && platform !== undefined) || Array.isArray(fieldsOf(exception).values);
}

/** One event, or a list of them. Undefined for any other JSON. */
export function readSentry(json: Json, line: number): LogRecord[] | undefined {
  const events = itemsOf(Array.isArray(json) ? json : [json]);
  if (!events.some(isEvent)) return undefined;
  return events.filter(({ type }) => type !== "transaction").map((event) => toRecord(event, line));
}
