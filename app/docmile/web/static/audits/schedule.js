/** Schedules: the usual ones in words and as a picker, and any other as a cron expression. */

/** @import { Definition } from "../api/schema.js" */

import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { language } from "../ui/i18n.js";
import { offer } from "./fields.js";
import { t } from "./strings.js";

const REPEATS = /** @type {const} */ (["manual", "daily", "weekdays", "weekly", "monthly", "cron"]);
const USUAL = /^(\d\d?) (\d\d?) (?:\* \* (\*|1-5|[0-7])|(\d\d?) \* \*)$/;
const DAYS_IN_EVERY_MONTH = 28;
const LOCAL_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/**
 * "Every Monday at 9:00", with the time zone unless it is the browser's.
 *
 * @param {Definition} definition
 */
export function describeSchedule({ cron, timezone }) {
  if (cron === null) return t("unscheduled");
  return timezone === LOCAL_ZONE ? inWords(cron) : `${inWords(cron)} (${timezone})`;
}

/** @param {string} cron */
function inWords(cron) {
  const [usual, minute, hour, weekday, day] = USUAL.exec(cron) ?? [];
  if (!usual) return t("onCron", { cron });
  const time = `${Number(hour)}:${minute?.padStart(2, "0")}`;
  if (day) return t("everyMonth", { day: Number(day), time });
  if (weekday === "*") return t("everyDay", { time });
  if (weekday === "1-5") return t("everyWeekday", { time });
  return t("everyWeek", { weekday: weekdayName(Number(weekday)), time });
}

/** @param {number} weekday As cron counts them: Monday is 1. */
function weekdayName(weekday) {
  // That year began on a Monday.
  return new Date(2024, 0, weekday).toLocaleDateString(language, { weekday: "long" });
}

/** The controls of a schedule. It starts as Mondays at nine, where the browser is. */
export class SchedulePicker {
  #repeat = select("repeat", REPEATS, t, "weekly");
  #weekday = select("weekday", upTo(7), weekdayName, 1);
  #day = select("day", upTo(DAYS_IN_EVERY_MONTH), String, 1);
  #time = h("input", { name: "time", type: "time", value: "09:00", required: true });
  #cron = h("input", { name: "cron", value: "0 9 * * 1", required: true, spellcheck: "false" });
  #timezone = select("timezone", timeZones(), (zone) => zone.replaceAll("_", " "), LOCAL_ZONE);
  #cronHint = h("p", { class: "hint", id: "cron-hint" }, t("cronHint"));

  element = h(
    "div",
    { class: "schedule" },
    field(t("repeat"), this.#repeat),
    field(t("weekday"), this.#weekday),
    field(t("day"), this.#day),
    field(t("time"), this.#time),
    field(t("cronField"), this.#cron),
    field(t("timezone"), this.#timezone),
    this.#cronHint,
  );

  constructor() {
    this.#cron.setAttribute("aria-describedby", this.#cronHint.id);
  }

  /** Shows only the controls that the chosen kind of schedule uses. */
  arrange() {
    const repeat = this.#repeat.value;
    offer(this.#weekday, repeat === "weekly");
    offer(this.#day, repeat === "monthly");
    offer(this.#time, repeat !== "manual" && repeat !== "cron");
    offer(this.#cron, repeat === "cron");
    offer(this.#timezone, repeat !== "manual");
    this.#cronHint.hidden = repeat !== "cron";
  }

  /** @param {Pick<Definition, "cron" | "timezone">} schedule */
  choose({ cron, timezone }) {
    const [usual, minute = "", hour = "", weekday, day] = USUAL.exec(cron ?? "") ?? [];
    const named = { "*": "daily", "1-5": "weekdays" }[weekday ?? ""];
    this.#repeat.value = cron === null ? "manual" : "cron";
    if (cron !== null) this.#cron.value = cron;
    if (usual && Number(day ?? 1) <= DAYS_IN_EVERY_MONTH) {
      this.#repeat.value = day ? "monthly" : (named ?? "weekly");
      this.#time.value = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
      if (day) this.#day.value = String(Number(day));
      else if (!named) this.#weekday.value = String(Number(weekday) || 7);
    }
    // The server knows names of zones that this browser does not list.
    if (!timeZones().includes(timezone)) this.#timezone.append(h("option", {}, timezone));
    this.#timezone.value = timezone;
  }

  get value() {
    const [hour, minute] = this.#time.value.split(":").map(Number);
    const crons = {
      manual: null,
      daily: `${minute} ${hour} * * *`,
      weekdays: `${minute} ${hour} * * 1-5`,
      weekly: `${minute} ${hour} * * ${Number(this.#weekday.value) % 7}`,
      monthly: `${minute} ${hour} ${this.#day.value} * *`,
      cron: this.#cron.value,
    };
    const repeat = /** @type {keyof typeof crons} */ (this.#repeat.value);
    return { cron: crons[repeat], timezone: this.#timezone.value };
  }
}

/**
 * @template {string | number} Value
 * @param {string} name
 * @param {readonly Value[]} values
 * @param {(value: Value) => string} label
 * @param {Value} chosen
 */
function select(name, values, label, chosen) {
  const options = values.map((value) =>
    h("option", { value, selected: value === chosen }, label(value)),
  );
  return h("select", { name }, options);
}

/** @param {number} last */
function upTo(last) {
  return Array.from({ length: last }, (_, index) => index + 1);
}

function timeZones() {
  return [...new Set([LOCAL_ZONE, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
}
