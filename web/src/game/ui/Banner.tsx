import { useEffect, useState } from "preact/hooks";
import { prefersReducedMotion } from "../stage/motion";
import type { Banner as Shown, Stage } from "../stage/stage";
import { useWords, type Words } from "../text";
import { Picture } from "./Picture";

const coins = Array.from({ length: 22 }, (_, i) => i);

/** What a banner says under its title. */
export function bannerDetail(words: Words, { theme }: Stage, banner: Shown) {
  switch (banner.kind) {
    case "free":
      return `+${banner.spins}`;
    case "respins":
      return words.stage.respinsWon(banner.spins);
    case "chosen":
      return words.symbol(theme.name, banner.symbol);
    default:
      return words.money(banner.amount);
  }
}

/** A big win, a jackpot or a feature, over everything. A press cuts it short. */
export function Banner({ stage }: { stage: Stage }) {
  const [words, banner] = [useWords(), stage.banner.value];
  if (!banner) {
    return null;
  }
  const detail = bannerDetail(words, stage, banner);
  return (
    <button type="button" class="banner" data-kind={banner.kind} onClick={() => stage.skip()} tabIndex={-1}>
      {"amount" in banner &&
        coins.map((i) => <i key={i} class="coin" style={{ "--x": (i * 37) % 100, "--delay": (i * 53) % 17 }} />)}
      {banner.kind === "chosen" ? (
        <Picture theme={stage.theme} symbol={banner.symbol} />
      ) : (
        stage.theme.mascot && <img src={stage.theme.mascot} alt="" />
      )}
      <strong class="gilded" style={{ "--characters": words.banners[banner.kind].length }}>
        {words.banners[banner.kind]}
      </strong>
      <span class="banner-amount" style={{ "--characters": detail.length }}>
        {"amount" in banner ? <CountUp to={banner.amount} /> : detail}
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
