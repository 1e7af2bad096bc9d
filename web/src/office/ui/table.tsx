import type { ComponentChildren } from "preact";
import { useCallback, useState } from "preact/hooks";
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

/** On a phone each row is a block, whose cells carry their headings. One that is too wide takes the focus, to scroll by keyboard. */
export function Table<Row>({ rows, columns, empty, rowKey }: Props<Row>) {
  const [scrolls, setScrolls] = useState(false);
  const watch = useCallback((frame: HTMLDivElement | null) => {
    if (!frame?.firstElementChild) {
      return;
    }
    const observer = new ResizeObserver(() => setScrolls(frame.scrollWidth > frame.clientWidth));
    observer.observe(frame);
    observer.observe(frame.firstElementChild);
    return () => observer.disconnect();
  }, []);
  if (rows.length === 0) {
    return <Empty>{empty}</Empty>;
  }
  return (
    <div class="table" ref={watch} tabIndex={scrolls ? 0 : undefined}>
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
