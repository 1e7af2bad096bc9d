import type { Member, StaffPolicy } from "../../generated/admin";
import { patch } from "../api/client";
import { Change } from "../form/change";
import { Card } from "../ui/parts";

export function PolicyCard({ policy, members }: { policy: StaffPolicy; members: Member[] }) {
  const on = policy.factorRequired;
  const without = members.filter((m) => m.enabled && !m.hasFactor && !m.singleSignOn).length;
  const change = (
    <Change
      label={on ? "Stop requiring it" : "Require it of everyone"}
      needs="admin"
      danger={on}
      title={on ? "Stop requiring a second factor" : "Require a second factor of everyone"}
      submit={on ? "Stop requiring" : "Require"}
      send={async ({ reason }) => {
        await patch("/staff_policy", reason, { factorRequired: !on });
        return `A second factor is ${on ? "no longer" : "now"} required of everyone.`;
      }}
    >
      {on ? (
        <p>Those who have one keep it, and it stays required of the accounts that are marked so.</p>
      ) : (
        <p>
          Whoever lacks one can then do nothing but set it up, even if they are logged in now. That includes scripts.
          Single sign-on then needs the provider to say that it asked for one.
        </p>
      )}
    </Change>
  );
  return (
    <Card title="Second factor" actions={change}>
      <p>
        {on ? "It is required of everyone." : "It is required only of the accounts that are marked so."} Enabled
        accounts that have only a password: {without}.
      </p>
    </Card>
  );
}
