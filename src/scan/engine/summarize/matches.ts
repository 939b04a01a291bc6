/** The places at which a pattern matches in a text, to ask quickly how many lie before or within a range. */
export class Matches {
  constructor(private readonly positions: number[]) {}

  static of(pattern: RegExp, text: string): Matches {
    const positions = [];
    for (pattern.lastIndex = 0; pattern.test(text); ) positions.push(pattern.lastIndex - 1);
    return new Matches(positions);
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

  next(position: number): number {
    return this.positions[this.before(position)] ?? Number.POSITIVE_INFINITY;
  }

  within(start: number, end: number): boolean {
    return this.next(start) < end;
  }
}
