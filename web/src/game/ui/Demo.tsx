import { useWords } from "../text";
import { Action, Dialog } from "./Dialog";

/** Says that it is play money. No banner or dialog covers it. */
export function DemoStrip({ again }: { again(): void }) {
  const { demo } = useWords();
  return (
    <aside class="demo-strip" aria-label={demo.mark}>
      <p data-testid="demo">
        <strong>{demo.mark}</strong> {demo.note}
      </p>
      <button type="button" onClick={again}>
        {demo.again}
      </button>
    </aside>
  );
}

interface Props {
  name: "insufficient_balance" | "denied";
  again(): void;
  /** Without it the demo cannot go on. */
  dismiss?: () => void;
  leave(): void;
}

/** Stands in for the screens that would send a real player to the casino. */
export function DemoScreen({ name, again, dismiss, leave }: Props) {
  const words = useWords();
  const [title, body] = words.screens[name];
  return (
    <Dialog name={name} kind="alert" title={title} onClose={dismiss}>
      <p>{body}</p>
      <div class="actions">
        <Action label={words.demo.again} onClick={again} />
        <Action label={dismiss ? words.close : words.leave} quiet onClick={dismiss ?? leave} />
      </div>
    </Dialog>
  );
}
