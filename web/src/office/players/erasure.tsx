import type { Account, Erasure, ErasureStanding } from "../../generated/admin";
import { hasRole, post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change } from "../form/change";
import { Loaded } from "../ui/loaded";
import { Card, Facts, Notice, Time } from "../ui/parts";

const stages: Record<Erasure["stage"], string> = {
  erasing: "The profile is gone. Its copies in a long history are still being erased.",
  erased: "Gone from all but the audit log and the other append-only tables, which wait for slotd redact.",
  redacted: "Gone from every table, the audit log too.",
};

const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** What an erasure would take and what is in its way, or how far it has come. */
export function PersonalData({ account }: { account: Account }) {
  return (
    <Loaded load={useLoad<ErasureStanding>(url`/players/${account.uid}/erasure`, 5)}>
      {({ erasure, obstacles }) =>
        erasure ? <Erased erasure={erasure} /> : <NotErased account={account} obstacles={obstacles} />
      }
    </Loaded>
  );
}

const Erased = ({ erasure }: { erasure: Erasure }) => (
  <Card title="Personal data">
    <Facts
      of={{
        "Erased at": <Time at={erasure.erasedAt} />,
        Progress: stages[erasure.stage],
        "If they return": erasure.frozen
          ? "They are refused, until the freeze is lifted."
          : "They are a new player, with none of this history.",
      }}
    />
  </Card>
);

function NotErased({ account, obstacles }: { account: Account; obstacles: ErasureStanding["obstacles"] }) {
  const frozen = account.freeze.byMerchant || account.freeze.byStaff;
  return (
    <Card title="Personal data" actions={<Erase account={account} disabled={obstacles.length > 0} />}>
      {obstacles.length > 0 ? (
        <>
          <Notice tone="wait">This player cannot be erased yet.</Notice>
          <ul>
            {obstacles.map(({ cause, message }) => (
              <li key={cause}>{sentence(message)}</li>
            ))}
          </ul>
        </>
      ) : (
        <Notice tone="good">
          Nothing is owed or unfinished, so {hasRole("admin") ? "you" : "an admin"} can erase this player.
        </Notice>
      )}
      <p>
        <strong>What goes:</strong> the merchant's id for them, their nickname, avatar, language and VIP level, their
        client seeds, and what staff and the merchant have written about them. Their game and replay links stop working,
        and unused points and lucky draws lapse.
      </p>
      <p>
        <strong>What stays:</strong> every round, bet, transfer and ledger entry, under an alias.
      </p>
      <p>
        <strong>If they return:</strong>{" "}
        {frozen
          ? "they stay frozen, and are refused until that is lifted."
          : "they are a new player. To keep them out, freeze them first."}
      </p>
    </Card>
  );
}

const Erase = ({ account, disabled }: { account: Account; disabled: boolean }) => (
  <Change
    label="Erase"
    needs="admin"
    danger
    disabled={disabled}
    title={`Erase player ${account.uid}`}
    submit="Erase for good"
    send={async ({ reason }) => {
      const { alias } = await post<Erasure>(url`/players/${account.uid}/erase`, { reason });
      return `The player is erased, and now goes by ${alias}.`;
    }}
  >
    <p>
      This erases the personal data of <bdi>{account.merchantUid}</bdi>, and cannot be undone. The audit log keeps your
      reason, so give a ticket's number there, and no name.
    </p>
  </Change>
);
