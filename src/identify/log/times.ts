import type { Entry } from "./entries.js";
import type { Line } from "./lines.js";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH_NAME = "(?<month>Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
const CLOCK =
  String.raw`(?<hour>\d\d?):(?<minute>\d\d):(?<second>\d\d)(?:[.,](?<fraction>\d{1,9}))?` +
  String.raw`(?: (?<half>[AP]M))?(?: ?(?<sign>[+-])(?<zoneHours>\d\d)(?::?(?<zoneMinutes>\d\d)\b|(?= \[)))?`;

/** 03/04/2026 is left unread, as nothing in a line tells its day from its month. */
const STAMPS = [
  String.raw`(?<year>\d{4})[-/.](?<month>\d\d)[-/.](?<day>\d\d)[T _]{1,2}${CLOCK}`,
  String.raw`(?<day>\d\d?)[-/ ]${MONTH_NAME}[-/ ](?<year>\d{4})[: ]${CLOCK}`, // Apache, PHP, Tomcat
  String.raw`${MONTH_NAME} {1,2}(?<day>\d\d?), (?<year>\d{4}),? ${CLOCK}`, // java.util.logging
  String.raw`${MONTH_NAME} {1,2}(?<day>\d\d?) ${CLOCK}(?: (?<year>\d{4})\b)?`, // syslog
  String.raw`^[IWEF]?(?<month>\d\d)-?(?<day>\d\d) ${CLOCK}`, // klog, logcat
].map((source) => new RegExp(source));

const TIME_FIELD =
  /(?:"(?:@?timestamp|@t|time|ts|asctime|datetime|\$?date|timeMillis|epochSecond|__REALTIME_TIMESTAMP)": ?|\b(?:time|timestamp|ts)=)"?([^"]{10,40})/gi;
const EPOCH = /^(\d{10})\.?(\d{0,3})/;
const MAX_PREFIX_LENGTH = 300;

const DAY = 86_400_000;

/** Milliseconds since 1970. No offset means UTC, and no year the last one that had such a day. */
function parseStamp(text: string): number | undefined {
  for (const pattern of STAMPS) {
    const found = pattern.exec(text)?.groups;
    if (!found) continue;
    const { year, month = "", day, hour, minute, second, fraction = "0", half } = found;
    const { sign, zoneHours, zoneMinutes = "0" } = found;
    const monthIndex = /^\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.toLowerCase());
    const hours = half ? (Number(hour) % 12) + (half === "PM" ? 12 : 0) : Number(hour);
    if (monthIndex < 0 || monthIndex > 11 || Number(day) > 31 || hours > 24) return undefined;
    const offset = sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) : 0;
    const milliseconds = Number(fraction.padEnd(3, "0").slice(0, 3));
    const inYear = (number: number): number =>
      Date.UTC(number, monthIndex, Number(day), hours, Number(minute) - offset, Number(second), milliseconds);
    if (year) return /^(?:19|20)/.test(year) ? inYear(Number(year)) : undefined;
    const thisYear = new Date().getUTCFullYear();
    return inYear(inYear(thisYear) > Date.now() + DAY ? thisYear - 1 : thisYear);
  }
  return undefined;
}

/** A date inside the message, as in "expired on ...", is not when it was logged. */
function timeOf({ raw, text, isPrefixed }: Line): number | undefined {
  if (isPrefixed) {
    const messageStart = text === "" ? -1 : raw.indexOf(text, 1);
    const inPrefix = parseStamp(raw.slice(0, messageStart < 0 ? MAX_PREFIX_LENGTH : messageStart));
    if (inPrefix !== undefined) return inPrefix;
  }
  for (const [, value = ""] of raw.matchAll(TIME_FIELD)) {
    const epoch = EPOCH.exec(value);
    const time = epoch ? Number(epoch[1] + (epoch[2] ?? "").padEnd(3, "0")) : parseStamp(value);
    if (time !== undefined) return time;
  }
  return undefined;
}

/**
 * When an entry was logged: its own time, else the last one before it, as a crash prints none.
 * Ask in the order of the log. Only the entries that are asked for, and those just above, are read.
 */
export function createClock(entries: Entry[]): (index: number) => number | undefined {
  let known: { index: number; time: number | undefined } = { index: -1, time: undefined };
  return (index) => {
    let time: number | undefined;
    for (let at = index; at > known.index && time === undefined; at--) {
      const line = entries[at]?.[0];
      time = line && timeOf(line);
    }
    known = { index, time: time ?? known.time };
    return known.time;
  };
}
