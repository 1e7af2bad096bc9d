const paths = {
  spin: "M19.5 10A7.8 7.8 0 0 0 6 7.2M5.5 3v4.7h4.7M4.5 14A7.8 7.8 0 0 0 18 16.8M18.5 21v-4.7h-4.7",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  auto: "M20 12a8 8 0 1 1-2.6-5.9M18.2 2.6v4.2H14M10.3 9l4.6 3-4.6 3z",
  turbo: "M13.5 3L6 13.5h5L10.5 21 18 10.5h-5z",
  stop: "M8 8h8v8H8z",
  rules: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M12 11v5.5M12 7.6v.1",
  history: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M12 7v5l3.5 2",
  sound: "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6.5a7.5 7.5 0 0 1 0 11",
  muted: "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
  leave: "M14 4h5v16h-5M9 8l-4 4 4 4M5 12h10",
  deposit: "M20 11V8H5.5a1.5 1.5 0 0 1 0-3H17M4 6.5V18a1 1 0 0 0 1 1h7M18 14v6M15 17h6",
  close: "M6 6l12 12M18 6L6 18",
  trophy:
    "M7.5 4h9v5.5a4.5 4.5 0 0 1-9 0zM7.5 6H4v1.5A3.5 3.5 0 0 0 7.7 11M16.5 6H20v1.5a3.5 3.5 0 0 1-3.7 3.5M12 14v6M8.5 20h7",
  gift: "M5 12h14v8H5zM4 8h16v4H4zM12 8v12M12 8C11 3 6 4 8 8M12 8c1-5 6-4 4 0",
  previous: "M14.5 6l-6 6 6 6",
  next: "M9.5 6l6 6-6 6",
  done: "M5 12.5l4.5 4.5L19 7.5",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  slip: "M6 3.5h12v17l-3-2-3 2-3-2-3 2zM9.5 8.5h5M9.5 12.5h5",
  alert: "M12 4l9 16H3zM12 10.5v4M12 17.3v.1",
  shield: "M12 3l7.5 3v5.5c0 4.5-3 7.8-7.5 9.5-4.5-1.7-7.5-5-7.5-9.5V6zM8.8 12l2.3 2.3 4.2-4.6",
  copy: "M9 9h11v11H9zM5.5 15H4V4h11v1.5",
  play: "M8 5.5v13l11-6.5z",
};

export type IconName = keyof typeof paths;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={paths[name]} />
  </svg>
);

interface Props {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  pressed?: boolean;
  /** Makes a double tap act once. */
  once?: boolean;
}

/** For what costs nothing. It uses aria-disabled, since `disabled` would take the keyboard's focus away. */
export const IconButton = ({ icon, label, onClick, disabled, pressed, once }: Props) => (
  <button
    type="button"
    class="round"
    data-icon={icon}
    data-repeats={!once || undefined}
    aria-label={label}
    title={label}
    aria-pressed={pressed}
    aria-disabled={disabled}
    onClick={disabled ? undefined : onClick}
  >
    <Icon name={icon} />
  </button>
);
