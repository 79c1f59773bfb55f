/** The places of a change that is made at each occurrence of a term, to tick and untick. */

/** @import { ChangeView, Occurrence, Place } from "../api/schema.js" */
/** @import { Standing } from "./rows.js" */

import { h } from "../ui/dom.js";
import { pagedList } from "../ui/states.js";
import { faultView, noteView } from "./diff.js";
import { paragraphLink } from "./places.js";
import { t } from "./strings.js";

export class Occurrences {
  #change;
  #handlers;
  #count = h("p", { class: "formatting", role: "status" });

  /**
   * @param {ChangeView} change
   * @param {number[]} leftOut
   * @param {{reveal(place: Place): unknown, onChange(leftOut: number[]): void}} handlers
   */
  constructor(change, leftOut, handlers) {
    this.#change = change;
    this.leftOut = new Set(leftOut);
    this.#handlers = handlers;
  }

  /** @param {Standing | undefined} standing */
  view(standing) {
    const { occurrences, arguments: given, formatting } = this.#change;
    const isOpen = standing?.state === "open";
    // Of a change that has been written, the server knows what was left out.
    if (standing?.written_at && standing.left_out) this.leftOut = new Set(standing.left_out);
    this.#recount();
    const tabs = Map.groupBy(occurrences, ({ place }) => place.tab_id);
    const lists = [...tabs.values()].map((found) =>
      h(
        "details",
        { class: "occurrences", onclick: (event) => event.stopPropagation() },
        h("summary", {}, `${tabs.size > 1 ? found[0]?.tab : t("showPlaces")} (${found.length})`),
        pagedList(found, (each) => this.#row(each, isOpen)),
      ),
    );
    const replacement = typeof given.replace === "string" ? given.replace : null;
    // The last note is the server's count, which knows nothing of what is unticked.
    const notes = [...new Set(formatting.slice(0, -1))].map(noteView);
    return [faultView(String(given.find), replacement), ...notes, this.#count, ...lists];
  }

  /**
   * @param {Occurrence} occurrence
   * @param {boolean} isOpen
   */
  #row({ number, place, before, after, replacement }, isOpen) {
    const checked = !this.leftOut.has(number);
    const box = h("input", { type: "checkbox", checked, disabled: !isOpen });
    const label = h("label", { class: "check" }, box, h("p"));
    const draw = () =>
      label.lastChild?.replaceWith(
        faultView(place.text, (box.checked ? replacement : null) ?? null, before, after),
      );
    draw();
    box.onchange = () => {
      draw();
      if (box.checked) this.leftOut.delete(number);
      else this.leftOut.add(number);
      this.#handlers.onChange([...this.leftOut]);
      this.#recount();
    };
    return h(
      "li",
      {},
      label,
      paragraphLink(place.paragraph_id, () => this.#handlers.reveal(place)),
    );
  }

  #recount() {
    const total = this.#change.occurrences.length;
    const count = total - this.leftOut.size;
    // The reply has said how many there are.
    this.#count.textContent = count < total ? t("somePlaces", { count, total }) : "";
  }
}
