import { afterAll, expect, it, vi } from "vitest";
import { readLog } from "../../src/identify/log/read-log.js";
import { createClock } from "../../src/identify/log/times.js";

vi.setSystemTime("2032-01-10T00:00:00Z");
afterAll(() => vi.useRealTimers());

const timeOf = async (line) => createClock(await readLog(line, () => undefined))(0);

it.each([
  "2031-03-04 17:06:07,000 ERROR no",
  "2031-03-04T12:06:07-05:00 no",
  "api-1  | 2031/03/04 17:06:07 no",
  "[04-Mar-2031 17:06:07 UTC] no",
  "Mar 04, 2031 5:06:07 PM Worker main",
  "Mar  4 17:06:07 host app[81]: no",
  "E0304 17:06:07.000000      81 main.go:4] no",
  '{"level":50,"time":1930410367000,"msg":"no"}',
  '{"timeMillis":1930410367000,"message":"no"}',
  '{"instant":{"epochSecond":1930410367,"nanoOfSecond":0},"message":"no"}',
  '{"ts":1930410367.0,"msg":"no"}',
  '{"@timestamp":"2031-03-04T17:06:07Z","message":"no"}',
  'time=2031-03-04T17:06:07Z level=error msg="no"',
])("reads the time of %s", async (line) => {
  expect(await timeOf(line)).toBe(Date.parse("2031-03-04T17:06:07Z"));
});

it.each(["ERROR token ended 2031-03-04 17:06:07", "03/04/2031 17:06:07 ERROR no", "2031-13-04 17:06:07 no"])(
  "takes none from %s",
  async (line) => expect(await timeOf(line)).toBeUndefined(),
);
