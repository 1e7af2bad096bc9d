import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Content {
  serial: number;
  title: string;
  body: ComponentChildren;
}

// It lives apart from the page, so that a list that refreshes neither closes a form nor changes what it started from.
const content = signal<Content>();
let opened = 0;

export function openDialog(title: string, body: ComponentChildren) {
  content.value = { serial: ++opened, title, body };
}

export function closeDialog() {
  content.value = undefined;
}

export function DialogHost() {
  useLayoutEffect(() => {
    addEventListener("hashchange", closeDialog);
    return () => {
      removeEventListener("hashchange", closeDialog);
      closeDialog();
    };
  }, []);
  return content.value ? <Dialog key={content.value.serial} {...content.value} /> : null;
}

function Dialog({ serial, title, body }: Content) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close(); // Which gives the focus back.
  }, []);
  return (
    <dialog
      ref={element}
      aria-labelledby="dialog-title"
      onCancel={(event) => event.currentTarget.querySelector('[aria-busy="true"], .secret') && event.preventDefault()}
      onClose={() => content.value?.serial === serial && closeDialog()}
    >
      <h2 id="dialog-title">{title}</h2>
      {body}
    </dialog>
  );
}
