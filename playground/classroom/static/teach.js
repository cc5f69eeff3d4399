/** The Teach page: ready lessons, the teacher's own lesson, and worksheets. */

import { button, fill, h, save } from "../../player/static/dom.js";
import { request } from "../../player/static/wire.js";
import { dialog, tick } from "./dialog.js";
import { events, LARGEST, loadPlan, show, storePlan } from "./plan.js";

/**
 * @typedef {object} Given
 * @property {string} api
 * @property {string} role
 * @property {Record<string, string>} titles
 * @property {string[]} ready
 * @property {{page: string, title: string, features: string[]}[]} topics
 * @property {{each: number, variants: number}} most
 */

const section = (title, about, ...contents) =>
  h("section", {}, h("h2", {}, title), h("p.w-small", {}, about), ...contents);

class Planner {
  /** @param {Given} given */
  constructor(given) {
    this.given = given;
    this.problem = h("p.w-feedback", { role: "alert", "data-right": false });
    this.title = h("input", {
      maxlength: 200,
      oninput: () => this.edit((plan) => Object.assign(plan, { title: this.title.value })),
    });
    this.list = h("ol.w-parts");
    const file = h("input", { type: "file", hidden: "" });
    file.onchange = this.guarded(async () => {
      const [chosen] = file.files;
      const text = chosen.size > LARGEST ? null : await chosen.text();
      file.value = "";
      if (text === null) throw new Error("This file is too large to be a lesson. Choose another.");
      await this.replaceWith(await request(given, "plan", { text }));
    });
    this.whenAny = h(
      "div.w-row",
      {},
      button("Start", () => show(loadPlan()), ".w-primary"),
      button("Save as a file", () => this.save()),
      button(
        "Clear",
        this.guarded(() => this.replaceWith({ ...loadPlan(), title: "", slides: [] })),
      ),
    );
    this.element = section(
      "My lesson",
      "On any page, set up what you want to show, then choose ⋯ and “Keep in my lesson”.",
      h("label", {}, "Title", this.title),
      this.list,
      h(
        "div.w-row",
        {},
        this.whenAny,
        button("Open a file", () => file.click()),
        file,
      ),
      this.problem,
    );
    this.draw();
  }

  /**
   * @param {() => Promise<void>} work
   * @returns {() => Promise<void>} The same, with its refusal shown on the page.
   */
  guarded(work) {
    return async () => {
      this.problem.textContent = "";
      await work().catch((error) => this.problem.append(error.message));
    };
  }

  /** @param {(plan: import("./plan.js").Plan) => void} change */
  edit(change) {
    const plan = loadPlan();
    change(plan);
    this.guarded(async () => storePlan(plan))();
  }

  /** @param {import("./plan.js").Plan} plan */
  async replaceWith(plan) {
    const warning = h(
      "p",
      {},
      "The lesson that is here now will be lost unless you have saved it.",
    );
    if (loadPlan().slides.length && !(await dialog("Replace my lesson?", [warning], "Replace")))
      return;
    storePlan(plan);
  }

  save() {
    const plan = loadPlan();
    save(new Blob([JSON.stringify(plan, null, 1)]), `${plan.title || "lesson"}.json`);
  }

  draw() {
    const { title, slides, tables } = loadPlan();
    if (this.title.value !== title) this.title.value = title;
    this.whenAny.hidden = !slides.length;
    // Notes are left out of the comparison, so that typing in one does not rebuild it.
    const parts = slides.map(({ page, link, table }) => [page, link, tables[table]?.name]);
    fill(this.list, parts, () => parts.map(([page, , table], i) => this.part(page, table, i)));
    this.list.querySelectorAll("textarea").forEach((box, i) => {
      if (box.value !== slides[i].note) box.value = slides[i].note;
    });
  }

  /**
   * @param {string} page
   * @param {string | undefined} table
   * @param {number} i
   * @returns {HTMLElement}
   */
  part(page, table, i) {
    const oninput = () => this.edit(({ slides }) => Object.assign(slides[i], { note: note.value }));
    const note = h("textarea", {
      rows: 2,
      maxlength: 2000,
      "aria-label": `Note ${i + 1}`,
      oninput,
    });
    const moveTo = (place) => () =>
      this.edit(({ slides }) => slides.splice(Math.max(place, 0), 0, ...slides.splice(i, 1)));
    const buttons = [
      button("Show", () => show(loadPlan(), i)),
      button("Up", moveTo(i - 1)),
      button("Down", moveTo(i + 1)),
      button("Remove", () => this.edit(({ slides }) => slides.splice(i, 1))),
    ];
    const name = h("b", {}, this.given.titles[page], table && `, with ${table}`);
    return h("li", {}, h("div.w-row", {}, name, h("div.w-row.w-share", {}, ...buttons)), note);
  }
}

/**
 * @param {Given} given
 * @param {Planner} planner
 * @returns {HTMLElement}
 */
function readyLessons(given, planner) {
  const row = (title) => {
    const using = (use) =>
      planner.guarded(async () => use(await request(given, "ready", { title })));
    const start = button("Start", using(show), ".w-primary");
    const copy = button(
      "Copy to my lesson",
      using((plan) => planner.replaceWith(plan)),
    );
    const buttons = h("div.w-row.w-share", {}, start, copy);
    return h(
      "div.w-row.w-ready",
      { role: "group", "aria-label": title },
      h("b", {}, title),
      buttons,
    );
  };
  const about = "Each is a string of pages with a note on each. Page Down moves on.";
  return section("Ready lessons", about, ...given.ready.map(row));
}

/**
 * @param {Given} given
 * @returns {HTMLElement}
 */
function worksheets({ api, topics, most }) {
  const topic = ({ page, title, features }, i) => {
    const needs = features.map((value) => tick(`with ${value}`, { name: page, value }));
    const box = tick(title, { name: "page", value: page, checked: i ? null : "" });
    return h("div.w-offer", {}, box, ...needs);
  };
  const number = (label, name, value, min, max) =>
    h("label", {}, label, h("input", { type: "number", name, value, min, max, required: "" }));
  const form = h(
    "form",
    { action: `${api}/teacher/print`, target: "_blank" },
    h("fieldset", {}, h("legend", {}, "Topics"), ...topics.map(topic)),
    h(
      "div.w-row",
      {},
      number("Questions on each", "each", 1, 1, most.each),
      number("Variants", "variants", 1, 1, most.variants),
      number("Seed", "seed", 1, 0, 999_999),
    ),
    h(
      "div.w-row",
      {},
      h("button.w-primary", {}, "Worksheet"),
      h("button", { name: "key", value: "on" }, "Answer key"),
    ),
  );
  return section("Worksheets", "The same choices and seed always give the same sheet.", form);
}

/**
 * @param {{data: Given, parentElement: HTMLElement}} component
 * @returns {() => void}
 */
export function mount({ data, parentElement }) {
  if (!parentElement.querySelector(".w-teach")) {
    const planner = new Planner(data);
    const left = h("div", {}, readyLessons(data, planner), planner.element);
    const right = h("div", {}, data.role !== "student" && worksheets(data));
    if (!data.role)
      right.append(
        section(
          "A whole class",
          "To serve a class from this computer, start it with “workings --class”. Students then join with a code, follow your screen and answer your questions.",
        ),
      );
    const page = h("div.w-ui.w-teach", {}, h("h1", {}, "Teach"), left, right);
    const draw = () =>
      page.isConnected ? planner.draw() : events.removeEventListener("change", draw);
    events.addEventListener("change", draw);
    parentElement.append(page);
  }
  return () => parentElement.querySelector(".w-teach")?.remove();
}
