import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { moment } from "../format";

export type Tone = "good" | "wait" | "bad" | "plain";

interface Parent {
  children?: ComponentChildren;
}

interface PageProps extends Parent {
  title: string;
  about?: ComponentChildren;
  up?: [text: string, href: string];
  actions?: ComponentChildren;
}

export function Page({ title, about, up, actions, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · slotd back office`;
  }, [title]);
  return (
    <>
      <header class="page-head">
        <div>
          {up && (
            <a class="up" href={up[1]}>
              ← {up[0]}
            </a>
          )}
          <h1>{title}</h1>
          {about && <p class="about">{about}</p>}
        </div>
        <div class="buttons">{actions}</div>
      </header>
      {children}
    </>
  );
}

export function Card({ title, actions, children }: Parent & { title?: string; actions?: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      {title && (
        <header>
          <h2>{title}</h2>
          <div class="buttons">{actions}</div>
        </header>
      )}
      {children}
    </section>
  );
}

export const Badge = ({ tone, children }: Parent & { tone: Tone }) => <span class={`badge ${tone}`}>{children}</span>;

export const Notice = ({ tone, children }: Parent & { tone: Tone }) => (
  <p class={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
    {children}
  </p>
);

export const Empty = ({ children }: Parent) => <p class="empty">{children}</p>;

export const Time = ({ at }: { at: string }) => <time dateTime={at}>{moment(at)}</time>;

/** Names and values. One without a value is left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(of)
        .filter(([, value]) => value || value === 0)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Figures({ of }: { of: Record<string, string> }) {
  return (
    <dl class="figures">
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Tabs({ label, current, tabs }: { label: string; current: string; tabs: [string, string, string][] }) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(([name, text, href]) => (
        <a key={name} href={href} aria-current={name === current}>
          {text}
        </a>
      ))}
    </nav>
  );
}

export const ExternalLink = ({ href, button, children }: Parent & { href: string; button?: boolean }) => (
  <a class={button ? "button" : "outside"} href={href} target="_blank" rel="noreferrer">
    {children} ↗
  </a>
);
