import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeFile } from "../../src/formats/encoding.js";

const LOG = "Error: café closed – pay 5 €\n";

test.each(["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be", "windows-1252"])(
  "a whole file in %s reads the same, with or without a byte-order mark",
  (encoding) => {
    expect(decodeFile(iconv.encode(LOG, encoding))).toBe(LOG);
    expect(decodeFile(iconv.encode(LOG, encoding, { addBOM: true }))).toBe(LOG);
  },
);
