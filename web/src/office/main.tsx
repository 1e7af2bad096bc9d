import { render } from "preact";
import { useEffect } from "preact/hooks";
import type { Me } from "../generated/admin";
import { dropSecondPresses } from "../shared/doubletap";
import { me } from "./api/client";
import { useLoad } from "./api/load";
import { keepCurrent } from "./api/refresh";
import { Shell } from "./shell";
import { MustEnrol } from "./staff/enrol";
import { LogIn } from "./staff/login";
import { freshCodes, StoreCodes } from "./staff/recovery";
import { finishSignOn } from "./staff/signon";
import { Loaded } from "./ui/loaded";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/parts.css";
import "./styles/table.css";
import "./styles/form.css";
import "./styles/pictures.css";
import "./styles/promotions.css";
import "./styles/sports.css";
import "./styles/invoice.css";
import "./styles/staff.css";

function CheckLogin() {
  const load = useLoad<Me>("/me");
  useEffect(() => {
    if (load.data) {
      me.value = load.data;
    }
  }, [load.data]);
  return (
    <main class="gate">
      <Loaded load={load}>{() => null}</Loaded>
    </main>
  );
}

function App() {
  if (me.value === undefined) {
    return <CheckLogin />;
  }
  if (me.value === null) {
    return <LogIn />;
  }
  const { name, factor } = me.value;
  if (freshCodes.value?.name === name) {
    return <StoreCodes codes={freshCodes.value.codes} />;
  }
  // The key closes every form when another tab logs somebody else in.
  return factor.mustEnrol ? <MustEnrol key={name} name={name} /> : <Shell key={name} member={me.value} />;
}

dropSecondPresses();
keepCurrent();
void finishSignOn();
render(<App />, document.getElementById("app") ?? document.body);
