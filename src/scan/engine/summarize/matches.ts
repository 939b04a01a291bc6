/** The places at which a pattern matches in a text, to ask quickly how many lie before or within a range. */
export class Matches {
  private readonly positions: number[] = [];

  constructor(text: string, pattern: RegExp) {
    for (const match of text.matchAll(pattern)) this.positions.push(match.index);
  }

  before(position: number): number {
    let [low, high] = [0, this.positions.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.positions[middle] ?? 0) < position) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  within(start: number, end: number): boolean {
    return (this.positions[this.before(start)] ?? end) < end;
  }
}
