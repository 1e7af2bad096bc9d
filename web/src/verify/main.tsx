import { render } from "preact";
import { Language, wordsFor } from "../game/text";
import { dropSecondPresses } from "../shared/doubletap";
import { RecordApi } from "./server";
import { textFor } from "./text";
import { FromFiles } from "./ui/FromFiles";
import { FromServer } from "./ui/FromServer";
import "./verify.css";

const fragment = new URLSearchParams(location.hash.slice(1));
const [token, round, commitment] = [fragment.get("token"), Number(fragment.get("round")), fragment.get("commitment")];
const subject = round ? { roundId: round } : commitment && { commitment };
const words = wordsFor(fragment.get("lang") || navigator.language);
const text = textFor(words.locale);

dropSecondPresses();
addEventListener("hashchange", () => location.reload());
document.documentElement.lang = words.locale;
document.title = text.title;
render(
  <Language value={words}>
    <main class="verify seeds">
      <header>
        <h1>{text.title}</h1>
        <p class="muted">{text.about}</p>
      </header>
      {token && subject ? (
        <FromServer api={new RecordApi(token, fragment.get("client") ?? undefined)} opened={subject} />
      ) : (
        <FromFiles />
      )}
    </main>
  </Language>,
  document.getElementById("app") ?? document.body,
);
