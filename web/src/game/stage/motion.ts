const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether the player has asked for less motion. Screens then change in place, with the same pauses. */
export const prefersReducedMotion = () => reduced.matches;

/** Resolves when an animation is over, however it ends. */
export async function animate(element: Element, frames: Keyframe[], options: KeyframeAnimationOptions) {
  if (!prefersReducedMotion()) {
    await element.animate(frames, { fill: "backwards", ...options }).finished.catch(() => {});
  }
}

export function element(tag: string, className: string, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Throws sparks out of a cell. */
export function sparks(cell: HTMLElement, onto: HTMLElement) {
  if (prefersReducedMotion()) {
    return;
  }
  const [from, area] = [cell.getBoundingClientRect(), onto.getBoundingClientRect()];
  for (let i = 0; i < 7; i++) {
    const spark = onto.appendChild(element("i", "spark"));
    spark.style.left = `${from.left - area.left + from.width / 2}px`;
    spark.style.top = `${from.top - area.top + from.height / 2}px`;
    const [angle, reach] = [((i + Math.random()) / 7) * 2 * Math.PI, from.width * (0.55 + Math.random() * 0.45)];
    const away = `translate(${Math.cos(angle) * reach}px, ${Math.sin(angle) * reach}px) scale(0.2) rotate(200deg)`;
    animate(spark, [{ transform: "scale(1.3)" }, { transform: away, opacity: 0 }], {
      duration: 520,
      easing: "ease-out",
    }).then(() => spark.remove());
  }
}
