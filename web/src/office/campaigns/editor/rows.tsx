import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Entries } from "../../form/entries";
import { TextField } from "../../form/fields";
import { Card } from "../../ui/parts";

/** One item of a list in the form. Its id starts the names of its fields, and stays when other rows go. */
export interface Row<Item> {
  id: string;
  /** What it held when the form was opened. */
  was: Partial<Item>;
}

export const useRows = <Item,>(list: string, items: Item[]) =>
  useSignal<Row<Item>[]>(items.map((was, index) => ({ id: `${list}.${index}`, was })));

interface Props<Item> {
  title: string;
  about: string;
  /** The plan's name for the list, by which the server's refusals point at a row. */
  list: string;
  add: string;
  most: number;
  rows: Signal<Row<Item>[]>;
  children: (row: Row<Item>) => ComponentChildren;
}

export function RowsCard<Item>({ title, about, list, add, most, rows, children }: Props<Item>) {
  const made = useRef(rows.value.length);
  const adder = useRef<HTMLButtonElement>(null);
  function append() {
    if (rows.value.length < most) {
      rows.value = [...rows.value, { id: `${list}.${made.current++}`, was: {} }];
    }
  }
  function remove(row: Row<Item>) {
    rows.value = rows.value.filter((other) => other !== row);
    adder.current?.focus({ preventScroll: true }); // The button that had the focus is going.
  }
  return (
    <Card title={title}>
      <small>{about}</small>
      {rows.value.map((row, index) => (
        <fieldset key={row.id} class="group row">
          <legend>
            <code>{`${list}.${index}`}</code>
          </legend>
          <input type="hidden" name={list} value={row.id} />
          <div class="fields">{children(row)}</div>
          <button type="button" aria-label={`Remove ${list}.${index}`} onClick={() => remove(row)}>
            Remove
          </button>
        </fieldset>
      ))}
      <div class="buttons">
        <button type="button" ref={adder} aria-disabled={rows.value.length >= most} onClick={append}>
          {add}
        </button>
      </div>
    </Card>
  );
}

/** Rows that other fields can refer to, as options. They do so by id, so that they follow a change of code. */
export type Choices = [id: string, code: string][];

/** A row's id, by its code when the form opened, so that removing a row does not undo a choice made since. */
export function idOf(list: string, items: { code: string }[], code?: string): string {
  const index = items.findIndex((item) => item.code === code);
  return index < 0 ? "" : `${list}.${index}`;
}

export const codeOf = (entries: Entries, id: string) => id && entries.text(`${id}.code`);

export const NameFields = ({ row: { id, was } }: { row: Row<{ code: string; name: string }> }) => (
  <>
    <TextField label="Code" name={`${id}.code`} initial={was.code} maxLength={32} />
    <TextField label="Name" name={`${id}.name`} initial={was.name} maxLength={64} />
  </>
);

export const StockField = ({ row: { id, was } }: { row: Row<{ stock?: number }> }) => (
  <TextField label="Stock" name={`${id}.stock`} initial={was.stock} optional placeholder="No limit" />
);

/** A stock of 0 is sold out, so only an empty field is no limit. */
export const readStock = (entries: Entries, id: string) =>
  entries.text(`${id}.stock`) ? entries.whole(`${id}.stock`) : undefined;
