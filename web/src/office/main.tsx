import { render } from "preact";
import { useEffect } from "preact/hooks";
import type { Me } from "../generated/admin";
import { dropSecondPresses } from "../shared/doubletap";
import { me } from "./api/client";
import { useLoad } from "./api/load";
import { keepCurrent } from "./api/refresh";
import { Shell } from "./shell";
import { LogIn } from "./staff/login";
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
  // The key closes every form when another tab logs somebody else in.
  return me.value ? <Shell key={me.value.name} member={me.value} /> : <LogIn />;
}

dropSecondPresses();
keepCurrent();
render(<App />, document.getElementById("app") ?? document.body);
