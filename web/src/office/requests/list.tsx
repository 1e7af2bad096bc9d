import { me, url } from "../api/client";
import type { StaffRequest } from "../api/types";
import { money } from "../format";
import { param } from "../route";
import { MerchantLink } from "../ui/links";
import { Pages } from "../ui/loaded";
import { Card, Page, Tabs, Time } from "../ui/parts";
import { Table } from "../ui/table";
import { RequestStatus, summary } from "./summary";

export function RequestsPage() {
  const shown = param("status") === "all" ? "all" : "waiting";
  return (
    <Page
      title="Requests"
      about={`New math, and money or prizes above ${money(me.value?.approvalLimit ?? 0)}, need a second person.`}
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
        <Pages<StaffRequest> path={url`/requests?status=${shown}`}>
          {(requests) => (
            <Table
              rows={requests}
              empty={shown === "all" ? "Nobody has made a request yet." : "Nothing waits for a second person."}
              columns={[
                [
                  "Request",
                  (r) => (
                    <>
                      <a class="strong" href={url`#/requests/${r.id}`}>
                        {summary(r)}
                      </a>
                      <small>
                        Request {r.id}
                        {"merchantId" in r.details && (
                          <>
                            , for <MerchantLink id={r.details.merchantId} />
                          </>
                        )}
                      </small>
                    </>
                  ),
                  "prose",
                ],
                [
                  "Status",
                  (r) => (
                    <>
                      <RequestStatus request={r} />
                      {r.decided.by && <small>by {r.decided.by}</small>}
                    </>
                  ),
                ],
                [
                  "Asked",
                  (r) => (
                    <>
                      <Time at={r.at} />
                      <small>by {r.asked.by}</small>
                    </>
                  ),
                ],
                ["Why", (r) => r.asked.reason, "prose"],
              ]}
            />
          )}
        </Pages>
      </Card>
    </Page>
  );
}
