import { render } from "preact";
import { dropSecondPresses } from "../shared/doubletap";
import icon from "../shared/icon.svg";
import { Problem } from "./action";
import { Balances } from "./balances";
import { outage, setup, watchBooks } from "./books";
import { FairSwitch } from "./fair";
import { HealthSwitch } from "./health";
import { Messages } from "./messages";
import { ProviderSwitch } from "./provider";
import { Rounds } from "./rounds";
import { Stage } from "./stage";
import { Transfers } from "./transfers";
import { BarSwitch, WalletSwitch } from "./wallet";
import "./page.css";
import "./stage.css";
import "./panel.css";

function Page() {
  const temporal = setup.value?.temporalUiUrl;
  return (
    <>
      <header class="masthead">
        <img src={icon} alt="" width="26" height="26" />
        <h1>slotd sandbox</h1>
        <p>A pretend casino. All its money is play money.</p>
        {temporal && (
          <a href={temporal} target="_blank" rel="noreferrer">
            Temporal UI
          </a>
        )}
      </header>
      <main>
        <Stage />
        <div class="panel">
          <Problem text={outage.value && `${outage.value} Trying again…`} />
          <Balances />
          <ProviderSwitch />
          <WalletSwitch />
          <HealthSwitch />
          <BarSwitch />
          <FairSwitch />
          <Rounds />
          <Messages />
          <Transfers />
        </div>
      </main>
    </>
  );
}

dropSecondPresses();
void watchBooks();
render(<Page />, document.getElementById("app") ?? document.body);
