import type { ComponentChildren } from "preact";
import { Empty } from "./parts";

export type Column<Row> = [
  heading: string,
  cell: (row: Row) => ComponentChildren,
  kind?: "number" | "prose" | "actions",
];

interface Props<Row> {
  rows: Row[];
  columns: Column<Row>[];
  empty?: string;
  /** Needed where rows come and go while one of their buttons has the focus. */
  rowKey?: (row: Row) => string | number;
}

/** On a phone each row is a block, whose cells carry their headings. */
export function Table<Row>({ rows, columns, empty, rowKey }: Props<Row>) {
  if (rows.length === 0) {
    return <Empty>{empty}</Empty>;
  }
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {columns.map(([heading, , kind]) => (
              <th key={heading} scope="col" class={kind}>
                {kind === "actions" ? <span class="unseen">{heading}</span> : heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={rowKey?.(row) ?? index}>
              {columns.map(([heading, cell, kind]) => (
                <td key={heading} class={kind} data-heading={heading}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
