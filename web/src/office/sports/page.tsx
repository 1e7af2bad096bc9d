import type { ComponentChildren } from "preact";
import { route } from "../route";
import { Page, Tabs } from "../ui/parts";

/** The parts of the book, by the first part of their address. They share one entry of the sidebar. */
export const sportsParts = {
  sports: "Book",
  events: "Events",
  bets: "Bets",
  late_bets: "Late bets",
  debts: "Debts",
};

interface Props {
  about: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** The first page of one part, with the way to the others. */
export const SportsPage = ({ about, actions, children }: Props) => (
  <Page title="Sports" about={about} actions={actions}>
    <Tabs
      label="Part of the book"
      current={route.value.parts[0] ?? ""}
      tabs={Object.entries(sportsParts).map(([path, name]) => [path, name, `#/${path}`])}
    />
    {children}
  </Page>
);
