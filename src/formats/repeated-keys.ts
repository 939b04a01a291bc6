// A catalogue may give one code to two entries, and a parsed map would keep only the last. So a key that comes
// again gets a mark after it, which no real key has.
const MARK = /\0\d+$/;

/** `count` is the number of keys before it, which keeps the marked keys apart. */
export function markRepeat(key: string, count: number): string {
  return `${key}\0${count}`;
}

export function withoutMark(key: string): string {
  return key.replace(MARK, "");
}
