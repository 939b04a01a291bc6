import type { VNode } from "preact";
import { formatCount } from "../../record/text.js";

export interface Bar {
  label: string;
  url: string;
  value: number;
  /** Shown in place of the value. */
  figure?: string;
}

interface Props {
  title: string;
  /** What the numbers count. */
  unit: string;
  /** The kind of node that a bar stands for, which gives its colour. */
  kind: "repo" | "package" | "family" | "error";
  bars: Bar[];
  /** The value of a whole bar. The largest value by default. */
  scale?: number;
  more?: { text: string; url: string } | undefined;
}

/** A list of links that reads as a chart. SVG sizes each bar, because the policy forbids inline styles. */
export function BarChart({ title, unit, kind, bars, scale, more }: Props): VNode | null {
  if (bars.length === 0) return null;
  const whole = scale ?? Math.max(1, ...bars.map((bar) => bar.value));
  return (
    <section class="chart" data-kind={kind}>
      <header>
        <h2>{title}</h2>
        <span>{unit}</span>
      </header>
      <ol>
        {bars.map(({ label, url, value, figure }) => (
          <li>
            <a href={url}>{label}</a>
            <span>{figure ?? formatCount(value)}</span>
            <svg aria-hidden="true">
              <rect width={`${Math.max(1, (100 * value) / whole).toFixed(1)}%`} height="100%" rx="2" />
            </svg>
          </li>
        ))}
      </ol>
      {more && <a href={more.url}>{more.text}</a>}
    </section>
  );
}
