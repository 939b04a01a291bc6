import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { parseFrame } from "../../src/identify/log/frames.js";
import { toPassages } from "../../src/identify/log/passages.js";
import { stripPrefix } from "../../src/identify/log/prefix.js";
import { readLog, takeTurns } from "../../src/identify/log/read-log.js";

const read = (lines) => readLog(lines.join("\n"), takeTurns());

describe("stripPrefix", () => {
  it.each([
    ["2031-03-04T05:06:07.1234567Z ", undefined],
    ["api-1  | 2031/03/04 05:06:07 ", undefined],
    ["#14 3.201 ", undefined],
    ["Mar  4 05:06:07 host app[81]: ", undefined],
    ["2031-03-04 05:06:07,123 - jobs.mail - WARNING - ", "warning"],
    ["2031-03-04 05:06:07.123 ERROR 81 --- [main] c.a.Mailer   : ", "error"],
    ["[2031-03-04 05:06:07] production.ERROR: ", "error"],
    ["E, [2031-03-04T05:06:07.123456 #81] ERROR -- : ", "error"],
    ["03-04 05:06:07.123  8100  8100 E AndroidRuntime: ", undefined],
    ["test\tRun the suite\t2031-03-04T05:06:07.1234567Z ", undefined],
    ["I0304 05:06:07.123456      81 ", "info"],
  ])("removes %j", (prefix, level) => {
    expect(stripPrefix(`${prefix}Error sending mail`)).toEqual({ text: "Error sending mail", level });
  });
});

describe("parseFrame", () => {
  it.each([
    ["at app//io.tally.Journal$Page.post(Journal.kt:8) ~[tally.jar:1]", "tally/journal", 8, "jvm"],
    ["at async post (C:\\app\\tally\\journal.mjs:8:3)", "tally/journal", 8, "node"],
    ['File "/env/tally/_journal.py", line 8, in post', "tally/journal", 8, "python"],
    ["from /gems/tally/journal.rb:8:in 'post'", "tally/journal", 8, "ruby"],
    ["#3 /vendor/tally/Journal.php(8): Tally\\Journal->post()", "tally/journal", 8, "php"],
    ["/go/tally/journal.go:8 +0x1d", "tally/journal", 8, "go"],
    ["at ./tally/journal.rs:8:5", "tally/journal", 8, "rust"],
    ["at Tally.Journal.Post(Int32 n) in /src/Tally/Journal.cs:line 8", "tally/journal", 8, "dotnet"],
    ["at Acme.Tally.Journal`1.Post(Int32 n)", "tally/journal", undefined, "dotnet"],
  ])("reads %s", (text, path, line, runtime) => {
    const frame = parseFrame(text);
    expect([frame.path.slice(-2).join("/"), frame.line, frame.runtime]).toEqual([path, line, runtime]);
  });

  it.each(["at least one page is needed", "at 10:30:00", "close(fd)"])("does not read %j", (text) => {
    expect(parseFrame(text)).toBeUndefined();
  });
});

describe("entries", () => {
  const javaFrame = "\tat a.b.C.d(C.java:1)";
  const traceback = ["Traceback (most recent call last):", '  File "a.py", line 1, in f', "    g()"];

  it.each([
    ["plain lines", ["one", "two", "", "three"], [1, 2, 4]],
    ["a logged exception", ["ERROR failed", "a.b.BadException: x", javaFrame, "INFO next"], [1, 4]],
    ["a message of two lines", ["a.b.BadException: x", "and y", javaFrame, "next"], [1, 4]],
    [
      "a wrapped frame",
      ["a.b.BadException: x", javaFrame, "\tat a.b.C.d(C.j", "ava:2)", javaFrame, "next"],
      [1, 6],
    ],
    [
      "a long message before a wrapper",
      [
        ...traceback,
        "KeyError: 1",
        "[SQL: select]",
        "During handling of the above exception, another exception occurred:",
      ],
      [1],
    ],
    [
      "a record of several lines",
      ["10:00:01 ERROR no plan", "Try again later", "or ask", "10:00:02 done", "bye"],
      [1, 4, 5],
    ],
    ["a failure right after a record", ["10:00:01 ERROR no plan", "fatal: no disk"], [1, 2]],
    ["two exceptions", ["a.b.BadException: x", javaFrame, "a.b.BadException: y", javaFrame], [1, 3]],
    [
      "a crash after a routine line",
      ["INFO up", ...traceback, "KeyError: 1", "and more", "INFO bye"],
      [1, 2, 7],
    ],
    ["a level on every line", [...traceback, "KeyError: 1", "next"].map((line) => `ERROR ${line}`), [1, 5]],
    ["Cargo's causes", ["error: no", "", "Caused by:", "  this", "", "Caused by:", "  that", "next"], [1, 8]],
    [
      "a Go panic",
      ["panic: no", "", "goroutine 1 [running]:", "main.run(0x1)", "\t/app/main.go:9 +0x1d", "next"],
      [1, 6],
    ],
  ])("start where they should in %s", async (_name, lines, starts) => {
    expect((await read(lines)).map((entry) => entry[0].number)).toEqual(starts);
  });

  it("hold the whole of a real crash of Node.js, with its cause and without its echoed source", async () => {
    const program = 'throw new Error("outer " + 1, { cause: new RangeError("inner " + 2) })';
    const entries = await read([spawnSync(process.execPath, ["-e", program]).stderr.toString()]);
    expect(entries).toHaveLength(1);
    expect(toPassages(entries).map((passage) => passage.text)).toEqual([
      "Error: outer 1",
      "[cause]: RangeError: inner 2",
    ]);
  });
});

it("does not take the message of traces that lost their line breaks for a label", async () => {
  const entries = await read([1, 2].map((n) => `No stock for [tea] at a.b.C.d${"e".repeat(n)}(C.java:1)`));
  expect(toPassages(entries)[0].text).toBe("No stock for [tea]");
});

it("mends a word that a console's box cut in two", async () => {
  const message = `The file ${"x".repeat(55)}/settings.yaml cannot be read`;
  const boxed = [message.slice(0, 70), message.slice(70)].map((part) => `  ${part.padEnd(70)}  `);
  expect(toPassages(await read(boxed))[0].text).toBe(message);
});
