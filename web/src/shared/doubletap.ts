/** Longer than the gap within a double tap. */
export const doubleTapMs = 600;
/** How far, in pixels, a finger strays between the two. */
const reach = 40;

const controls = "button, a[href], summary, label";

interface Press {
  control: Element | null;
  at: number;
  /** Absent for a key. */
  point?: [x: number, y: number];
}

export function drop(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Makes a double tap, a double click or a key struck twice act once, on the whole page. The second press neither
 * repeats the first, nor reaches whatever has come to lie in its place. A dropped press counts as a first one in turn,
 * so no run of them gets through.
 *
 * A control that is meant to be pressed in quick succession says so with `data-repeats`.
 */
export function dropSecondPresses() {
  let last: Press | undefined;

  /** `follows` says whether the event is the second half of `last`. */
  function judge(event: Event, press: Press, follows: boolean) {
    // A label passes its click on to the field inside it, which is heard as a second one.
    const repeats = press.control === last?.control && (press.control?.matches("[data-repeats], label") ?? true);
    if (last && follows && !repeats) {
      drop(event);
      last = { ...press, control: last.control };
    } else {
      last = press;
    }
  }

  function clicked(event: MouseEvent) {
    const control = event.target instanceof Element ? event.target.closest(controls) : null;
    // A key's click has no count, and was judged when the key went down.
    if (event.detail === 0 || !control) {
      return;
    }
    const { clientX: x, clientY: y, timeStamp: at } = event;
    let follows = false;
    if (last?.point) {
      const soon = at - last.at < doubleTapMs || event.detail > 1; // The system's own double click may be slower.
      const neighbour = control !== last.control && !!last.control?.contains(document.elementFromPoint(...last.point));
      follows = soon && !neighbour && Math.hypot(x - last.point[0], y - last.point[1]) < reach;
    }
    judge(event, { control, at, point: [x, y] }, follows);
  }

  function struck(event: KeyboardEvent) {
    const target = event.target instanceof Element ? event.target : document.body;
    const typing = target.matches("input, select, textarea");
    const press = { control: typing ? target : target.closest(controls), at: event.timeStamp };
    if (event.key !== "Enter" && (event.key !== " " || typing)) {
      last = undefined;
    } else if (typing) {
      last = press; // Enter may send a form, and the focus then moves to a button.
    } else if (event.repeat && press.control) {
      drop(event);
    } else {
      judge(event, press, !!last && !last.point && press.at - last.at < doubleTapMs);
    }
  }

  addEventListener("click", clicked, { capture: true });
  addEventListener("keydown", struck, { capture: true });
}
