import type { ComponentChildren } from "preact";
import type { Stock } from "../../../generated/admin";
import type { Entries } from "../../form/entries";
import { TextField } from "../../form/fields";
import { RemarkPlace } from "../../form/remarks";
import { type Rows, useRows } from "../../form/rows";
import { count } from "../../format";
import { Card } from "../../ui/parts";

/** One item of a list in the form. Its id starts the names of its fields, and stays when other rows go. */
export interface Row<Item> {
  id: string;
  /** What it held when the form was opened. */
  was: Partial<Item>;
}

interface List<Item> extends Omit<Rows, "all"> {
  /** The plan's name for it, by which the server's refusals point at a row. */
  name: string;
  all: (Row<Item> & { number: number })[];
}

export function useList<Item>(name: string, items: Item[]): List<Item> {
  const rows = useRows(name, items.length);
  return {
    ...rows,
    name,
    all: rows.all.map((number) => ({ number, id: `${name}.${number}`, was: items[number] ?? {} })),
  };
}

interface Props<Item> {
  title: string;
  about: string;
  /** What one row is called. */
  noun: string;
  add: string;
  most: number;
  list: List<Item>;
  children: (row: Row<Item>) => ComponentChildren;
}

export function RowsCard<Item>({ title, about, noun, add, most, list, children }: Props<Item>) {
  const full = list.all.length >= most;
  return (
    <Card title={title}>
      <small>{about}</small>
      {list.all.map((row, index) => (
        <fieldset key={row.id} class="group row">
          <legend>{`${noun} ${index + 1}`}</legend>
          <input type="hidden" name={list.name} value={row.id} />
          <div class="fields">
            {children(row)}
            <RemarkPlace name={row.id} label={`${noun} ${index + 1}`} />
          </div>
          <button type="button" aria-label={`Remove ${noun} ${index + 1}`} onClick={() => list.remove(row.number)}>
            Remove
          </button>
        </fieldset>
      ))}
      <RemarkPlace name={list.name} label={title} />
      <div class="buttons">
        <button type="button" ref={list.adder} aria-disabled={full} onClick={() => full || list.add()}>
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

/** An award or a SKU, with the campaign's stock of its kind. */
export interface Stocked<Item> {
  row: Row<Item>;
  stock?: Stock[];
}

type Item = Stocked<{ code: string; name: string; stock?: number }>;

const gone = ({ row, stock }: Item) => stock?.find(({ code }) => code === row.was.code)?.used ?? 0;

export function NameFields(item: Item) {
  const { id, was } = item.row;
  const fixed = was.stock !== undefined && gone(item) > 0;
  return (
    <>
      <TextField
        label="Code"
        name={`${id}.code`}
        initial={was.code}
        maxLength={32}
        readOnly={fixed}
        hint={fixed && "Fixed: its stock is counted by it."}
      />
      <TextField label="Name" name={`${id}.name`} initial={was.name} maxLength={64} />
    </>
  );
}

export const StockField = (item: Item) => (
  <TextField
    label="Stock"
    name={`${item.row.id}.stock`}
    initial={item.row.was.stock}
    optional
    placeholder="No limit"
    hint={gone(item) > 0 && `With the ${count(gone(item))} gone.`}
  />
);

/** A stock of 0 is sold out, so only an empty field is no limit. */
export const readStock = (entries: Entries, id: string) =>
  entries.text(`${id}.stock`) ? entries.whole(`${id}.stock`) : undefined;
