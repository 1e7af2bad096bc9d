import { useEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../text";
import { IconButton } from "./Icon";

/** A hash or a seed under its name, for a `dl`. A frame may not use the clipboard, and then the text is selected. */
export function Copyable({ name, label, value }: { name: string; label: string; value: string }) {
  const [{ fair }, text] = [useWords(), useRef<HTMLElement>(null)];
  const [outcome, setOutcome] = useState<"copied" | "selected">();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), 3000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(value);
      setOutcome("copied");
    } catch {
      if (text.current) {
        getSelection()?.selectAllChildren(text.current);
        setOutcome(document.execCommand("copy") ? "copied" : "selected");
      }
    }
  };
  return (
    <div class="copyable">
      <dt>
        {label} <span role="status">{outcome && fair[outcome]}</span>
      </dt>
      <dd>
        <code ref={text} data-testid={name}>
          {value}
        </code>
        <IconButton icon={outcome === "copied" ? "done" : "copy"} label={fair.copy(label)} onClick={copy} />
      </dd>
    </div>
  );
}
