import type { StaffRequest } from "../../generated/admin";
import { url } from "../api/client";
import { param } from "../route";
import { Pages } from "../ui/loaded";
import { Card, Page, Tabs } from "../ui/parts";
import { Table } from "../ui/table";
import { requestColumns } from "./others";
import { limitText } from "./summary";

export function RequestsPage() {
  const shown = param("status") === "all" ? "all" : "waiting";
  return (
    <Page
      title="Requests"
      about={`New math, moving calls, write-offs, and money, prizes or results above ${limitText()}, need a second person.`}
    >
      <Tabs
        label="Status"
        current={shown}
        tabs={[
          ["waiting", "Waiting", "#/requests"],
          ["all", "All", "#/requests?status=all"],
        ]}
      />
      <Card>
        <Pages<StaffRequest> path={url`/requests?status=${shown}`} everySeconds={5}>
          {(requests) => (
            <Table
              rows={requests}
              rowKey={(r) => r.id}
              empty={shown === "all" ? "Nobody has made a request yet." : "Nothing waits for a second person."}
              columns={requestColumns}
            />
          )}
        </Pages>
      </Card>
    </Page>
  );
}
