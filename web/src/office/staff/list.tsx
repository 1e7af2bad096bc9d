import type { Member, NewPassword, Role, StaffPolicy, WaysIn } from "../../generated/admin";
import { changed, me, patch, post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change, type Outcome } from "../form/change";
import { CheckField, SelectField, TextField } from "../form/fields";
import { words } from "../format";
import { Loaded } from "../ui/loaded";
import { Badge, Card, Page } from "../ui/parts";
import { Secret, ShownOnce } from "../ui/secret";
import { Table } from "../ui/table";
import { PolicyCard } from "./policy";

const rights: Record<Role, string> = {
  viewer: "Reads everything but this page",
  operator: "Also runs games, players and transfers",
  admin: "Also manages merchants, staff and math",
};

const RoleField = ({ initial }: { initial: Role }) => (
  <SelectField
    label="Role"
    name="role"
    initial={initial}
    options={Object.entries(rights).map(([role, does]) => [role, `${words(role)}: ${does.toLowerCase()}`])}
  />
);

async function withPassword(path: string, body: object): Promise<Outcome> {
  const { name, password } = await post<NewPassword>(path, body);
  return {
    title: `The password of ${name}`,
    body: (
      <ShownOnce>
        <Secret label="Password" value={password} />
      </ShownOnce>
    ),
  };
}

export function StaffPage() {
  const policy = useLoad<StaffPolicy>("/staff_policy").data;
  const passwords = useLoad<WaysIn>("/login", 60).data?.password !== false;
  return (
    <Page
      title="Staff"
      about="A new role, or a disabled account, takes effect at once."
      actions={passwords && <AddMember />}
    >
      <Loaded load={useLoad<Member[]>("/staff")}>
        {(members) => (
          <>
            {policy && <PolicyCard policy={policy} members={members} />}
            <Card>
              <Table
                rows={members}
                rowKey={(m) => m.name}
                columns={[
                  ["Name", (m) => <strong>{m.name}</strong>],
                  ["Role", (m) => words(m.role)],
                  ["Rights", (m) => rights[m.role], "prose"],
                  ["Logs in with", (m) => <WayIn member={m} required={m.factorRequired || !!policy?.factorRequired} />],
                  [
                    "Account",
                    (m) => <Badge tone={m.enabled ? "good" : "plain"}>{m.enabled ? "Enabled" : "Disabled"}</Badge>,
                  ],
                  [
                    "Actions",
                    (m) => (m.name === me.value?.name ? <small>This is you</small> : <Actions member={m} />),
                    "actions",
                  ],
                ]}
              />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function WayIn({ member, required }: { member: Member; required: boolean }) {
  const password = member.hasFactor ? "Password and code" : "Password";
  const lacking = !member.hasFactor && !member.singleSignOn;
  return (
    <>
      {member.singleSignOn ? "Single sign-on" : password}
      {required && <small>{lacking ? "Must set up a second factor" : "Second factor required"}</small>}
    </>
  );
}

const AddMember = () => (
  <Change
    label="Add a member"
    needs="admin"
    primary
    title="Add a member of staff"
    submit="Add"
    send={({ entries, reason }) =>
      withPassword("/staff", { reason, name: entries.text("name"), role: entries.text("role") })
    }
  >
    <TextField label="Name" name="name" maxLength={64} hint="Small letters, digits and . _ @ -" />
    <RoleField initial="viewer" />
  </Change>
);

function Actions({ member }: { member: Member }) {
  const path = url`/staff/${member.name}`;
  return (
    <>
      <Change
        label="Edit"
        needs="admin"
        title={`The access of ${member.name}`}
        submit="Save"
        send={async ({ entries, reason }) => {
          const access = {
            role: member.singleSignOn ? member.role : entries.text("role"),
            enabled: entries.checked("enabled"),
            factorRequired: entries.checked("factorRequired"),
          };
          await patch(path, reason, changed(member, access));
          return `The access of ${member.name} is changed.`;
        }}
      >
        {member.singleSignOn ? (
          <p>Their role follows their groups at the provider, each time that they sign on.</p>
        ) : (
          <RoleField initial={member.role} />
        )}
        <CheckField label="May log in" name="enabled" initial={member.enabled} />
        <CheckField
          label="Needs a second factor"
          name="factorRequired"
          initial={member.factorRequired}
          hint="Even while it is not required of everyone."
        />
      </Change>
      {!member.singleSignOn && (
        <Change
          label="Reset password"
          needs="admin"
          danger
          title={`Reset the password of ${member.name}`}
          submit="Reset"
          send={({ reason }) => withPassword(`${path}/reset`, { reason })}
        >
          <p>
            They are logged out everywhere, and you get a new password to pass on.
            {member.hasFactor && " They still need their second factor."}
          </p>
        </Change>
      )}
      {member.hasFactor && (
        <Change
          label="Reset factor"
          needs="admin"
          danger
          title={`Reset the second factor of ${member.name}`}
          submit="Reset"
          send={async ({ reason }) => {
            await post(`${path}/reset_factor`, { reason });
            return `The second factor of ${member.name} is reset.`;
          }}
        >
          <p>
            They are logged out everywhere, and their app and recovery codes stop working. Whoever has their password
            can then set up another, so make sure that it is they who ask.
          </p>
        </Change>
      )}
    </>
  );
}
