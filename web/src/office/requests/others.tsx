import type { StaffRequest } from "../../generated/admin";
import { url } from "../api/client";
import { Card, Time } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { Concerned, RequestStatus, summary } from "./summary";

export const requestColumns: Column<StaffRequest>[] = [
  [
    "Request",
    (r) => (
      <>
        <a class="strong" href={url`#/requests/${r.id}`}>
          {summary(r)}
        </a>
        <small>
          Request {r.id}
          {r.concerns.merchantId && (
            <>
              , for <Concerned request={r} />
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
];

/** Takes no room while there are none. */
export const RequestsCard = ({ title, requests }: { title: string; requests?: StaffRequest[] }) =>
  requests?.length ? (
    <Card title={title}>
      <Table rows={requests} columns={requestColumns} />
    </Card>
  ) : null;

/** A short form of RequestsCard, for the form in which somebody asks for one more, or approves one. */
export const OthersNotice = ({ requests }: { requests?: StaffRequest[] }) =>
  requests?.length ? (
    <div class="notice wait">
      Waiting, or done in the last 24 hours:
      <ul>
        {requests.map((r) => (
          <li key={r.id}>
            {summary(r)}: {r.status}, asked by {r.asked.by} (“{r.asked.reason}”)
          </li>
        ))}
      </ul>
    </div>
  ) : null;
