/** Under the picture: the step in words and numbers, the outcome, and tabs for code and tables. */

import { fill, h, reveal } from "./dom.js";
import { showTable } from "./tables.js";

/** @typedef {import("./types.js").Table} Table */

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
   */
  constructor(idea, press) {
    this.press = press;
    this.explanation = h("div.w-explanation", { "data-testid": "explanation", tabindex: 0 });
    this.outcome = h("div.w-outcome", { "data-testid": "outcome" });
    this.caption = h("p.w-small.w-caption");
    this.tabs = h("div.w-tabs", { role: "tablist" });
    const pane = (name) => h(`div.w-pane.${name}`, { role: "tabpanel", tabindex: 0 });
    this.panes = { code: pane("w-code"), idea: pane("w-idea"), table: pane("w-table") };
    this.panes.idea.append(...idea.map((paragraph) => h("p", {}, paragraph)));
    this.tab = "code";
    /** @type {?import("./types.js").Preview} */
    this.preview = null;
    this.element = h(
      "div.w-notes",
      {},
      h("div.w-working", {}, this.explanation, this.outcome, this.caption),
      h("div.w-reference", {}, this.tabs, ...Object.values(this.panes)),
    );
  }

  /** @param {?import("./types.js").Preview} preview A new upload's is brought to the front. */
  setPreview(preview) {
    if (preview?.upload && preview.upload !== this.upload) this.tab = preview.table.key;
    this.upload = preview?.upload ?? this.upload;
    this.preview = preview;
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
    this.tables = [...tables, ...(this.preview ? [this.preview.table] : [])];
    this.showTab();
  }

  showTab() {
    const tabs = [
      ["code", "Code"],
      ["idea", "The idea"],
      ...this.tables.map((t) => [t.key, t.title]),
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
    if (table)
      showTable(pane, table, this.press, table === this.preview?.table ? this.preview.notes : []);
    else if (key === "code") this.showCode();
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
