import type { WalletKind } from "../../generated/admin";
import { SelectField } from "../form/fields";

export const walletKinds: Record<WalletKind, string> = {
  transfer: "Transfer: money moves here",
  seamless: "Seamless: a call per bet",
};

export const WalletKindField = ({ initial, hint }: { initial: WalletKind; hint: string }) => (
  <SelectField
    label="Wallet kind"
    name="walletKind"
    initial={initial}
    options={Object.entries(walletKinds)}
    hint={hint}
  />
);
