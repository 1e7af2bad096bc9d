/** One page of any list. `next` is where the following page starts, if there is one. */
export interface Paged<Item> {
  items: Item[];
  next?: number;
}
