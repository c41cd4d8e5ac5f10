// Guards against slips of the finger. They listen to the whole page, so no form can forget them.

const DOUBLE_TAP_MS = 450;
const FINGER_PX = 40;
const BOXES = "input:not([type=file]), select, textarea";

/** @type {{ button: Element, x: number, y: number, at: number } | undefined} */
let pressed;
let hasMouse = false;

/** A slow answer brings new buttons just as an impatient finger comes down again. */
export function answered() {
  if (pressed) pressed.at = performance.now();
}

/** @param {MouseEvent} event */
function isSecondTap({ detail, clientX, clientY }) {
  if (!pressed) return false;
  // Only a mouse's clicks are counted by every browser. A key's press has no count, and no place.
  if (hasMouse && detail) return detail > 1;
  const isNear = Math.hypot(clientX - pressed.x, clientY - pressed.y) < FINGER_PX;
  return isNear && performance.now() - pressed.at < DOUBLE_TAP_MS;
}

/**
 * A button that only edits, as a die's face does, may be drawn again and tapped again at once.
 * @param {Element | null} button
 */
const onlyEdits = (button) => button?.matches("[data-key]:not(.primary, .offers > *)");

/** @param {Element | null} button The one that is being tapped now. */
function isReplaced(button) {
  if (!pressed || button === pressed.button) return false;
  if (onlyEdits(button) && onlyEdits(pressed.button)) return false;
  return !pressed.button.contains(document.elementFromPoint(pressed.x, pressed.y));
}

/**
 * The second of two taps is not for whatever has taken the place of the first one's button.
 * @param {MouseEvent} event
 */
function guardTap(event) {
  if (!(event.isTrusted && event.target instanceof Element)) return;
  const button = event.target.closest("button");
  if (isSecondTap(event) && isReplaced(button)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const [x, y, at] = [event.clientX, event.clientY, performance.now()];
  pressed = button ? { button, x, y, at } : undefined;
}

/**
 * In a form with several boxes, Enter goes on to the next, and at last to the button that sends it.
 * @param {KeyboardEvent} event
 */
function guardEnter(event) {
  const { target } = event;
  if (!["Enter", " "].includes(event.key)) pressed = undefined;
  if (event.key !== "Enter" || event.isComposing) return;
  // A key that is held down would press the next prompt's button too.
  if (event.repeat && !(target instanceof HTMLTextAreaElement)) return event.preventDefault();
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  if (!target.form || target.type === "file" || event.defaultPrevented) return;
  const boxes = [...target.form.querySelectorAll(BOXES)].filter(
    (box) => box.getClientRects().length,
  );
  /** @param {Element} box */
  const isAnother = (box) =>
    box !== target && !(target.type === "radio" && box.getAttribute("name") === target.name);
  // A fold that is closed holds more to fill in.
  if (!boxes.some(isAnother) && !target.form.querySelector("details")) return;
  event.preventDefault();
  const next =
    boxes.slice(boxes.indexOf(target)).find(isAnother) ??
    target.form.querySelector("button:not([type=button])");
  if (next instanceof HTMLElement) next.focus();
}

window.addEventListener(
  "pointerdown",
  (event) => {
    hasMouse = event.pointerType === "mouse";
  },
  true,
);
window.addEventListener("click", guardTap, true);
window.addEventListener("keydown", guardEnter);
