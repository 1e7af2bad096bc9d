import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../../game/ui/Icon";
import type { SeedRecord } from "../../generated/player";
import { moneyFormat } from "../../shared/money";

interface CardProps {
  name: "passed" | "alone" | "faulty" | "secret" | "trouble";
  title: string;
  children: ComponentChildren;
}

const icons = { passed: "done", alone: "rules", faulty: "alert", secret: "lock", trouble: "rules" } as const;

/** How a check has ended. It takes the focus, since what began the check may be far below, or gone. */
export function Card({ name, title, children }: CardProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class="card" data-outcome={name}>
      <h2 ref={heading} tabIndex={-1}>
        <Icon name={icons[name]} />
        {title}
      </h2>
      {children}
    </section>
  );
}

export const Fact = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <div class="fact">
    <dt>{label}</dt>
    <dd>{children}</dd>
  </div>
);

/** The verifier takes a record with any units, or with none. */
export function moneyOf({ currency, decimals }: SeedRecord, locale: string) {
  return moneyFormat({ currency: currency ?? "", decimals: decimals >= 0 && decimals <= 18 ? decimals : 0 }, locale);
}
