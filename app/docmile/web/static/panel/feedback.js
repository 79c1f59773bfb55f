import { iconButton } from "../ui/controls.js";
import { attempt } from "../ui/states.js";
import { t } from "./strings.js";

/** @typedef {"up" | "down"} Rating */

/**
 * Thumbs up and down. Pressing the chosen one again takes the rating back.
 *
 * @param {(rating: Rating | null) => Promise<void>} rate
 * @param {HTMLElement} outlet Where a failure is shown.
 * @param {Rating | null} given
 */
export function thumbs(rate, outlet, given) {
  const buttons = [thumb("up", t("helpful")), thumb("down", t("unhelpful"))];

  /**
   * @param {Rating} rating
   * @param {string} label
   */
  function thumb(rating, label) {
    const element = iconButton("thumb", label, () => attempt(outlet, toggle));
    element.classList.add(`thumb-${rating}`);
    element.ariaPressed = String(rating === given);
    async function toggle() {
      const chosen = element.ariaPressed !== "true";
      await rate(chosen ? rating : null);
      for (const each of buttons) each.ariaPressed = String(chosen && each === element);
    }
    return element;
  }
  return buttons;
}
