import type { ComponentChild, VNode } from "preact";

/** Things, each with one figure. */
export function CountTable({
  head,
  rows,
}: {
  head: [string, string];
  rows: [ComponentChild, ComponentChild][];
}): VNode {
  return (
    <table class="directory">
      <thead>
        <tr>
          {head.map((title) => (
            <th scope="col">{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
