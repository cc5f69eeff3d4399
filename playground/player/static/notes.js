/** Under the picture: the step in words and numbers, the outcome, and tabs for code and tables. */

import { fill, h, icon, reveal } from "./dom.js";
import { showTable, tableElement } from "./tables.js";

/** @typedef {import("./types.js").Table} Table */

const ENLARGE = "M12 3l5.5 6h-11zM12 21l-5.5-6h11z";
const KEYWORDS =
  "and|break|continue|def|elif|else|for|from|if|in|is|lambda|not|or|raise|return|while|yield";
const TOKEN = new RegExp(`(#.*|""".*|.*"""$|^@.*)|\\b(${KEYWORDS})\\b`, "g");

/**
 * @param {string} line
 * @returns {(Node | string)[]} The line, with its keywords and remarks marked.
 */
function highlight(line) {
  const [, indent, rest] = /^( *)(.*)/.exec(line);
  const parts = rest
    .split(TOKEN)
    .map((part, i) => part && [part, h("i", {}, part), h("b", {}, part)][i % 3]);
  return [h("span.w-indent", {}, indent), h("span", {}, ...parts)];
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {HTMLElement}
 */
function named(name, text) {
  return h("p", {}, name && h("b", {}, `${name}: `), text);
}

export class Notes {
  /**
   * @param {string[]} idea
   * @param {import("./tables.js").Press} press
   * @param {() => Promise<(Table | string)[]>} fetchData
   */
  constructor(idea, press, fetchData) {
    this.fetchData = fetchData;
    this.press = press;
    this.explanation = h("div.w-explanation", { "data-testid": "explanation", tabindex: 0 });
    this.outcome = h("div.w-outcome", { "data-testid": "outcome" });
    this.caption = h("p.w-small.w-caption");
    this.tabs = h("div.w-tabs", { role: "tablist" });
    const pane = (name) => h(`div.w-pane.${name}`, { role: "tabpanel", tabindex: 0 });
    this.panes = {
      code: pane("w-code"),
      idea: pane("w-idea"),
      table: pane("w-table"),
      data: pane("w-table.w-data"),
    };
    this.panes.idea.append(...idea.map((paragraph) => h("p", {}, paragraph)));
    this.tab = "code";
    const onclick = () =>
      this.enlarge.setAttribute("aria-pressed", this.element.classList.toggle("w-tall"));
    const about = { "aria-label": "Enlarge", title: "Enlarge", "aria-pressed": false, onclick };
    this.enlarge = h("button.w-enlarge", about, icon(ENLARGE));
    /** @type {?import("./types.js").Preview} */
    this.preview = null;
    this.element = h(
      "div.w-notes",
      {},
      h("div.w-working", {}, this.explanation, this.outcome, this.caption),
      h(
        "div.w-reference",
        {},
        h("div.w-row.w-tab-row", {}, this.tabs, this.enlarge),
        ...Object.values(this.panes),
      ),
    );
  }

  /** @param {?import("./types.js").Preview} preview A new upload's is brought to the front. */
  setPreview(preview) {
    if (preview?.upload && preview.upload !== this.upload) this.tab = "data";
    this.upload = preview?.upload ?? this.upload;
    this.preview = preview;
    this.dataAsked = null;
  }

  /**
   * @param {?import("./types.js").Shot} shot
   * @param {[string, string][]} outcome
   * @param {Table[]} tables
   * @param {boolean} playing
   */
  show(shot, outcome, tables, playing) {
    this.explanation.setAttribute("aria-live", playing ? "off" : "polite");
    const notes = shot?.notes ?? [];
    fill(this.explanation, notes, () =>
      notes.map(([name, { sentence, formula }]) =>
        h(
          "div",
          {},
          named(name, sentence),
          h("div.w-formula", {}, ...formula.map((line) => h("div", {}, line))),
        ),
      ),
    );
    fill(this.outcome, outcome, () => outcome.map(([name, text]) => named(name, text)));
    this.source = shot?.source;
    this.tables = tables;
    this.showTab();
  }

  showTab() {
    const tabs = [
      ["code", "Code"],
      ["idea", "The idea"],
      ...this.tables.map((t) => [t.key, t.title]),
      ...(this.preview ? [["data", "Data"]] : []),
    ];
    const [key, title] = tabs.find(([k]) => k === this.tab) ?? tabs[0];
    fill(this.tabs, tabs, () => tabs.map(([k, label]) => this.tabButton(k, label)));
    tabs.forEach(([k], i) => {
      this.tabs.children[i].setAttribute("aria-selected", k === key);
    });
    const table = this.tables.find((t) => t.key === key);
    const pane = table ? this.panes.table : this.panes[key];
    for (const other of Object.values(this.panes)) other.hidden = other !== pane;
    pane.setAttribute("aria-label", title);
    if (table) showTable(pane, table, this.press);
    else if (key === "code") this.showCode();
    else if (key === "data") this.showData();
  }

  /** Fetched only when it is looked at, as a large table takes a while to sum up. */
  async showData() {
    if (this.dataAsked) return;
    const asked = this.fetchData().catch(() => ["The data could not be shown. Reload the page."]);
    this.dataAsked = asked;
    const parts = await asked;
    if (asked !== this.dataAsked) return;
    fill(this.panes.data, parts, () =>
      parts.map((part) => (part.rows ? tableElement(part) : h("p", {}, part))),
    );
  }

  /**
   * @param {string} key
   * @param {string} label
   * @returns {HTMLElement}
   */
  tabButton(key, label) {
    const onclick = () => {
      this.tab = key;
      this.showTab();
    };
    return h("button", { role: "tab", onclick }, label);
  }

  showCode() {
    const { code } = this.panes;
    const { text, marked } = this.source ?? { text: "", marked: [0, 0] };
    const lines = () => text.trimEnd().split("\n");
    const changed = fill(code, text, () => lines().map((line) => h("div", {}, ...highlight(line))));
    if (!changed && String(marked) === this.marked) return;
    this.marked = String(marked);
    [...code.children].forEach((line, i) => {
      line.classList.toggle("w-marked", marked[0] <= i && i < marked[1]);
    });
    reveal(code, [...code.querySelectorAll(".w-marked")]);
  }
}
