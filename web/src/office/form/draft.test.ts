import { beforeEach, expect, test, vi } from "vitest";
import type { Me, StaffRequest } from "../../generated/admin";
import { me } from "../api/client";
import { Draft } from "./draft";
import { keepUntilDecided, Shelf, wasSentBefore } from "./shelf";

beforeEach(() => {
  const stored = new Map<string, string>();
  vi.stubGlobal("localStorage", {
    getItem: (name: string) => stored.get(name) ?? null,
    setItem: (name: string, value: string) => stored.set(name, value),
  });
  vi.useRealTimers();
  me.value = { name: "olga" } as Me;
});

/** Opens a form whose fields first hold the given values. */
function open(values: Record<string, string>, draft = Draft.open(new Shelf(), "gift")) {
  function show(name: string) {
    const write = (value: string) => {
      values[name] = value;
      draft.save();
    };
    draft.watch(name, { read: () => values[name] ?? "", write });
  }
  Object.keys(values).forEach(show);
  function type(name: string, value: string) {
    values[name] = value;
    draft.save();
  }
  return { draft, values, type, show };
}

test("what was typed comes back, and undoes nobody's change to another field", () => {
  open({ cap: "3", rate: "1" }).type("cap", "4");
  expect(open({ cap: "3", rate: "2" }).values).toEqual({ cap: "4", rate: "2" });
});

test("a form that is as it was leaves no draft", () => {
  const form = open({ cap: "3" });
  form.type("cap", "4");
  form.type("cap", "3");
  expect(open({ cap: "3" }).draft.from).toBeUndefined();
});

test("a field that loads late gets its value, whatever was typed meanwhile", () => {
  open({ name: "", game: "ox" }).type("game", "tiger");
  const form = open({ name: "" });
  form.type("name", "Cup");
  form.show("game");
  expect(form.values).toEqual({ name: "Cup", game: "tiger" });
});

test("work that was sent with no answer keeps its key, so sending it again pays once", () => {
  const first = open({ amount: "" });
  first.draft.sending();
  const second = open({ amount: "" });
  expect(second.draft.key).toBe(first.draft.key);
  second.draft.end();
  second.draft.sending();
  expect(open({ amount: "" }).draft.key).not.toBe(first.draft.key);
});

test("a draft is one member's, and lasts a week", () => {
  open({ amount: "" }).type("amount", "5");
  expect(new Shelf("pat").all()).toEqual([]);
  expect(new Shelf("olga").all()).toHaveLength(1);
  vi.useFakeTimers({ now: Date.now() + 8 * 86_400_000 });
  expect(new Shelf("olga").all()).toEqual([]);
});

test("work that waits for a second person is put aside, and comes back under a new key", () => {
  const first = open({ amount: "" });
  first.type("amount", "2500");
  keepUntilDecided({ id: 7, key: first.draft.key, status: "waiting" } as StaffRequest);
  first.draft.end();
  expect(open({ amount: "" }).values).toEqual({ amount: "" });

  const shelf = new Shelf();
  const again = open({ amount: "" }, new Draft(shelf, "gift", shelf.all()[0]));
  expect(again.values).toEqual({ amount: "2500" });
  expect(again.draft.key).not.toBe(first.draft.key);
  expect(shelf.all().map(({ key }) => key)).toEqual([again.draft.key]);
});

test("a form works where the browser stores nothing", () => {
  vi.stubGlobal("localStorage", undefined);
  expect(() => open({ amount: "" }).type("amount", "5")).not.toThrow();
});

test("work that got no answer keeps its key through Cancel, and a refused one does not", () => {
  const lost = open({ amount: "" });
  lost.type("amount", "5");
  lost.draft.sending();
  lost.draft.cancel();
  const again = open({ amount: "" }).draft;
  again.sending();
  expect([again.key, wasSentBefore({ key: again.key } as StaffRequest)]).toEqual([lost.draft.key, true]);
  again.end();

  const refused = open({ amount: "" }).draft;
  refused.sending();
  expect(wasSentBefore({ key: refused.key } as StaffRequest)).toBe(false);
  refused.refused();
  refused.cancel();
  expect(new Shelf().all()).toEqual([]);
});

test("odds that were typed some minutes ago do not come back", () => {
  vi.useFakeTimers();
  const price = () => open({ odds: "2" }, Draft.open(new Shelf(), "price", true));
  price().type("odds", "3");
  vi.advanceTimersByTime(4 * 60_000);
  expect(price().values).toEqual({ odds: "3" });
  vi.advanceTimersByTime(2 * 60_000);
  expect(price().values).toEqual({ odds: "2" });
});

test("two tabs that open one unsent draft make two requests", () => {
  open({ amount: "" }).type("amount", "9");
  const [one, other] = [open({ amount: "" }), open({ amount: "" })];
  expect([one.values, other.values]).toEqual([{ amount: "9" }, { amount: "9" }]);
  expect(one.draft.key).not.toBe(other.draft.key);
});

test("typing in another tab does not displace work that got no answer", () => {
  const [lost, other] = [open({ amount: "" }), open({ amount: "" })];
  lost.type("amount", "4");
  lost.draft.sending();
  other.type("amount", "4");
  expect(open({ amount: "" }).draft.key).toBe(lost.draft.key);
});
