import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Remark } from "./entries";

/** Why the form was not sent, or not taken. */
export const Remarks = createContext<Remark[]>([]);

export const useRemarks = (name: string) => useContext(Remarks).filter((remark) => remark.name === name);

/** The first in a form comes into sight, and takes the focus for its field. */
export function RemarkText({ id, remarks }: { id?: string; remarks: Remark[] }) {
  const element = useRef<HTMLParagraphElement>(null);
  const [first] = remarks;
  useLayoutEffect(() => {
    const remark = element.current;
    if (remark && remark === remark.closest("form")?.querySelector(".remark")) {
      const control = remark.closest(".field")?.querySelector<HTMLElement>("input, select, textarea");
      remark.scrollIntoView({ block: "center" });
      (control ?? remark).focus();
    }
  }, [first]);
  return first ? (
    <p id={id} ref={element} class={`remark ${first.warning ? "wait" : "bad"}`} role="alert" tabIndex={-1}>
      {remarks.map(({ text }) => text).join(" ")}
    </p>
  ) : null;
}

/** Where a remark goes that is about a whole list or group, and no one field of it. */
export const RemarkPlace = ({ name, label }: { name: string; label: string }) => (
  <div class="remark-place" data-place={name} data-label={label}>
    <RemarkText remarks={useRemarks(name)} />
  </div>
);
