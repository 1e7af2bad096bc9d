import { useEffect, useState } from "preact/hooks";
import { prefersReducedMotion } from "../stage/motion";
import type { Stage } from "../stage/stage";
import { useWords } from "../text";

const coins = Array.from({ length: 22 }, (_, i) => i);

/** A big win, a jackpot or free spins, over everything. A press cuts it short. */
export function Banner({ stage }: { stage: Stage }) {
  const [words, banner] = [useWords(), stage.banner.value];
  if (!banner) {
    return null;
  }
  return (
    <button type="button" class="banner" data-kind={banner.kind} onClick={() => stage.skip()} tabIndex={-1}>
      {banner.kind !== "free" &&
        coins.map((i) => <i key={i} class="coin" style={{ "--x": (i * 37) % 100, "--delay": (i * 53) % 17 }} />)}
      {stage.theme.mascot && <img src={stage.theme.mascot} alt="" />}
      <strong class="gilded">{words.banners[banner.kind]}</strong>
      <span
        class="banner-amount"
        style={{ "--characters": banner.kind === "free" ? 1 : words.money(banner.amount).length }}
      >
        {banner.kind === "free" ? `+${banner.spins}` : <CountUp to={banner.amount} />}
      </span>
    </button>
  );
}

function CountUp({ to }: { to: number }) {
  const [words, [share, setShare]] = [useWords(), useState(prefersReducedMotion() ? 1 : 0)];
  useEffect(() => {
    const start = performance.now();
    const timer = setInterval(
      () => setShare((was) => Math.max(was, Math.min((performance.now() - start) / 1400, 1))),
      40,
    );
    return () => clearInterval(timer);
  }, []);
  return <>{words.money(Math.round(to * share))}</>;
}
