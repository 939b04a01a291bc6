// A JUnit XML report. Each test is a record, and only the text of a failure can hold an error.
import { SaxesParser } from "saxes";
import { parseInstant } from "../../../record/dates.js";
import { type LogRecord, printException } from "./record.js";

/** pytest's text is the test's source. Only the lines that it marks with `E`, and the places, are the failure. */
function withoutEchoedSource(trace: string): string {
  if (!/^E {3}/m.test(trace)) return trace;
  return (trace.match(/^(?:E {3}|\S+\.py:\d+:|During handling|The above exception).*/gm) ?? []).join("\n");
}

export function readJunit(xml: string): LogRecord[] {
  const records: LogRecord[] = [];
  const parser = new SaxesParser({ fragment: true, xmlns: false });
  let failure: { type: string; message: string; trace: string } | undefined;

  function endFailure(): void {
    const test = records.at(-1);
    if (failure && test) {
      const text = printException(failure.type, failure.message, withoutEchoedSource(failure.trace.trim()));
      Object.assign(test, { text: text || "The test failed", level: "error" });
    }
    failure = undefined;
  }
  function addText(text: string): void {
    if (failure) failure.trace += text;
  }

  let time: number | undefined;
  parser.on("opentag", ({ name, attributes }) => {
    const { classname, type = "", message = "", timestamp } = attributes;
    if (name === "testsuite") time = Date.parse(parseInstant(timestamp ?? "") ?? "") || undefined;
    if (name === "testcase") {
      const title = [classname, attributes.name].filter(Boolean).join(" › ");
      records.push({ text: "", level: "info", time, title, line: parser.line });
    }
    // A second failure of one test comes from its clean-up.
    const isFailure = name === "failure" || name === "error";
    if (isFailure && records.at(-1)?.text === "") failure = { type, message, trace: "" };
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", endFailure);
  // Runners write colour codes that XML forbids, and reports get cut short or joined. What is there still counts.
  parser.on("error", () => {});
  parser.write(xml).close();
  endFailure();
  return records;
}
