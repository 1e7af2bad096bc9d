import type { ComponentChildren } from "preact";
import { route } from "../route";
import { Page, Tabs } from "../ui/parts";

/** The kinds of promotion and the queue of awards, by the first part of their address. They share one entry of the sidebar. */
export const promotions = {
  tournaments: "Tournaments",
  boards: "Daily boards",
  campaigns: "Lucky draws",
  awards: "Stuck awards",
};

interface Props {
  about: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** The first page of one kind, with the way to the others. */
export const PromotionsPage = ({ about, actions, children }: Props) => (
  <Page title="Promotions" about={about} actions={actions}>
    <Tabs
      label="Kind of promotion"
      current={route.value.parts[0] ?? ""}
      tabs={Object.entries(promotions).map(([path, name]) => [path, name, `#/${path}`])}
    />
    {children}
  </Page>
);
