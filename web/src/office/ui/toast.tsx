import { signal } from "@preact/signals";

const shownMs = 6000;
const message = signal("");
let timer: number | undefined;

export function announce(text: string) {
  message.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => {
    message.value = "";
  }, shownMs);
}

export const Toast = () => (
  <div class="toast" role="status">
    {message.value && <p>{message.value}</p>}
  </div>
);
