import type { Member, NewPassword, Role } from "../../generated/admin";
import { changed, me, patch, post, url } from "../api/client";
import { useLoad } from "../api/load";
import { Change, type Outcome } from "../form/change";
import { CheckField, SelectField, TextField } from "../form/fields";
import { words } from "../format";
import { Loaded } from "../ui/loaded";
import { Badge, Card, Page } from "../ui/parts";
import { Secret, ShownOnce } from "../ui/secret";
import { Table } from "../ui/table";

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
  return (
    <Page title="Staff" about="A new role, or a disabled account, takes effect at once." actions={<AddMember />}>
      <Card>
        <Loaded load={useLoad<Member[]>("/staff")}>
          {(members) => (
            <Table
              rows={members}
              rowKey={(m) => m.name}
              columns={[
                ["Name", (m) => <strong>{m.name}</strong>],
                ["Role", (m) => words(m.role)],
                ["Rights", (m) => rights[m.role], "prose"],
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
          )}
        </Loaded>
      </Card>
    </Page>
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
          await patch(
            path,
            reason,
            changed(member, { role: entries.text("role"), enabled: entries.checked("enabled") }),
          );
          return `The access of ${member.name} is changed.`;
        }}
      >
        <RoleField initial={member.role} />
        <CheckField label="May log in" name="enabled" initial={member.enabled} />
      </Change>
      <Change
        label="Reset password"
        needs="admin"
        danger
        title={`Reset the password of ${member.name}`}
        submit="Reset"
        send={({ reason }) => withPassword(`${path}/reset`, { reason })}
      >
        <p>They are logged out everywhere, and you get a new password to pass on.</p>
      </Change>
    </>
  );
}
