/**
 * One press is one move. A button ignores the pointer for a moment after it is pressed, and so does
 * any control that appears, slides or changes its words under the pointer.
 */

const GUARD_MS = 500;
/** How long after a tap the finger may still be over the same spot. A mouse's place is known. */
const FINGER_STAYS_MS = 2500;
const FINGER_RADIUS_PX = 12;
const INPUT_METHOD_KEY_CODE = 229;
const BUTTONS = "button, a[href]";
const CONTROLS = `${BUTTONS}, summary, label, [type=checkbox], [type=radio]`;
/** These are meant to be pressed in quick succession. */
const REPEATING = ".stepper, [data-repeats]";
/** The style sheet lets the pointer through whatever has this attribute. */
const GUARDED = "data-guarded";

export function guardPresses(): void {
  let pointer: PointerEvent | undefined;
  /** The controls under the pointer, with their words. */
  let under = new Map<Element, string | null>();
  let wasButton = false;

  const follow = (event: PointerEvent) => {
    pointer = event;
    under = controlsUnder(event);
  };
  const guardArrivals = () => {
    if (!pointer) return;
    if (pointer.pointerType !== "mouse" && performance.now() - pointer.timeStamp > FINGER_STAYS_MS)
      return;
    const now = controlsUnder(pointer);
    for (const [control, words] of now) if (under.get(control) !== words) guard(control);
    under = now;
  };
  const onClick = (event: MouseEvent) => {
    const target = event.target as Element;
    // `detail` counts the clicks of a double click, at the speed that this person has set.
    if (target.closest(`[${GUARDED}]`) || (event.detail > 1 && wasButton)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const button = target.closest(REPEATING) ? null : target.closest(BUTTONS);
    wasButton = button !== null;
    // Enter in a field clicks its form's button, and a form sends one request at a time.
    if (button && (event.detail > 0 || !button.matches("[type=submit]"))) guard(button);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // Safari ends a composition before the key that confirms or cancels it, and marks that key so.
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else tells it apart
    if (event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE) {
      event.stopImmediatePropagation();
      if (!event.isComposing && ["Enter", "Escape"].includes(event.key)) event.preventDefault();
      return;
    }
    // Another key between two presses, such as Escape, shows that the second is meant.
    if (!["Enter", " "].includes(event.key))
      for (const each of guarded()) each.removeAttribute(GUARDED);
    // A held Enter would press a button, and then the confirmation that takes the focus.
    const isTyping = event.target instanceof HTMLTextAreaElement;
    if (event.key === "Enter" && event.repeat && !isTyping) event.preventDefault();
  };

  addEventListener("pointermove", follow, true);
  addEventListener("pointerdown", follow, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
  new MutationObserver(guardArrivals).observe(document.body, {
    childList: true,
    characterData: true,
    attributeFilter: ["open", "class"],
    subtree: true,
  });
}

const releases = new WeakMap<Element, ReturnType<typeof setTimeout>>();

function guarded(): Element[] {
  return [...document.querySelectorAll(`[${GUARDED}]`)];
}

function guard(control: Element): void {
  control.setAttribute(GUARDED, "");
  clearTimeout(releases.get(control));
  releases.set(
    control,
    setTimeout(() => control.removeAttribute(GUARDED), GUARD_MS),
  );
}

function controlsUnder({ clientX: x, clientY: y, pointerType }: PointerEvent) {
  const reach = pointerType === "mouse" ? [0] : [-FINGER_RADIUS_PX, 0, FINGER_RADIUS_PX];
  const controls = reach.flatMap((dx) =>
    reach.flatMap((dy) => [
      document.elementFromPoint(x + dx, y + dy)?.closest(CONTROLS) ?? [],
      // Hit testing skips what is guarded, so those are found by where they are.
      guarded().filter((each) => contains(each.getBoundingClientRect(), x + dx, y + dy)),
    ]),
  );
  const single = controls.flat().filter((each) => !each.closest(REPEATING));
  return new Map(single.map((each) => [each, each.textContent]));
}

function contains({ left, right, top, bottom }: DOMRect, x: number, y: number): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}
