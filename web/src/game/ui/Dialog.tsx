import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useWords } from "../text";
import { IconButton } from "./Icon";

interface Props {
  /** What it is, for styles and tests. */
  name: string;
  kind: "alert" | "sheet";
  title: string;
  /** Without it the dialog cannot be dismissed. */
  onClose?: () => void;
  children: ComponentChildren;
}

/** A modal that is open for as long as it is rendered. The browser keeps the focus inside. */
export function Dialog({ name, kind, title, onClose, children }: Props) {
  const [words, dialog, heading] = [useWords(), useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[data-focus]")?.focus();
    return () => element?.close(); // Which gives the focus back. Its event comes later, when another may be open.
  }, []);
  // A browser lets Escape close any dialog in the end.
  const closed = () => dialog.current && (onClose ? onClose() : dialog.current.showModal());
  return (
    <dialog ref={dialog} class={kind} data-screen={name} aria-labelledby={heading} onClose={closed}>
      <header>
        <h2 id={heading}>{title}</h2>
        {kind === "sheet" && onClose && <IconButton icon="close" label={words.close} onClick={onClose} />}
      </header>
      <div class="dialog-body" tabIndex={kind === "sheet" ? 0 : undefined}>
        {children}
      </div>
    </dialog>
  );
}

interface ActionProps {
  label: string;
  /** A fuller name, where several buttons have one label. */
  spoken?: string;
  quiet?: boolean;
  disabled?: boolean;
  autofocus?: boolean;
  onClick: () => void;
}

/** It uses aria-disabled, since `disabled` would take the keyboard's focus away. */
export const Action = ({ label, spoken, quiet, disabled, autofocus, onClick }: ActionProps) => (
  <button
    type="button"
    class={quiet ? "action quiet" : "action"}
    aria-label={spoken}
    data-focus={autofocus}
    aria-disabled={disabled}
    onClick={disabled ? undefined : onClick}
  >
    {label}
  </button>
);
