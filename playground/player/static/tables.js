/** Shows a Table, in a tab or as a panel of the board. */

import { fill, h, reveal } from "./dom.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {(tool: string, table: string, cell: [number, number], event: MouseEvent) => void} Press */

/**
 * @param {Table} table
 * @param {Press} [press] Without it, no cell can be pressed.
 * @returns {HTMLElement}
 */
export function tableElement(table, press) {
  /** @type {(text: string, column: number, row: number) => HTMLElement} */
  const cell = (text, column, row) => {
    if (!(table.tool && press)) return h("td", {}, text);
    const onclick = (event) => press(table.tool, table.key, [column, row], event);
    const label = `${table.columns[column]}, row ${row + 1}: ${text || "blank"}`;
    return h("td.w-pressable", {}, h("button", { onclick, "aria-label": label }, text));
  };
  /** @type {(cells: string[], row: number) => HTMLElement} */
  const line = (cells, row) =>
    h(
      table.marked.includes(row) ? "tr.w-marked" : "tr",
      {},
      ...cells.map((t, c) => cell(t, c, row)),
    );
  return h(
    "table",
    {},
    h("caption", {}, table.title),
    h("thead", {}, h("tr", {}, ...table.columns.map((name) => h("th", { scope: "col" }, name)))),
    h("tbody", {}, ...table.rows.map(line)),
  );
}

/**
 * @param {HTMLElement} box A scrolling element.
 * @param {Table} table
 * @param {Press} press
 */
export function showTable(box, table, press) {
  const changed = fill(box, table, () => [tableElement(table, press)]);
  if (changed) reveal(box, [...box.querySelectorAll(".w-marked")]);
}

export class TablePanel {
  /**
   * @param {string} key
   * @param {Press} press
   */
  constructor(key, press) {
    this.key = key;
    this.press = press;
    this.element = h("div.w-panel.w-table", { "data-panel": key, tabindex: 0 });
  }

  /**
   * @param {import("./types.js").PanelSpec} spec
   * @param {import("./colours.js").Colours} colours
   */
  async set(spec, colours) {
    Object.assign(this, { spec, colours });
  }

  /**
   * @param {import("./types.js").Shot} _shot
   * @param {Table[]} tables
   */
  show(_shot, tables) {
    const table = tables.find(({ key }) => key === this.key);
    if (table) showTable(this.element, table, this.press);
    else fill(this.element, null, () => []);
  }

  /** @param {CanvasRenderingContext2D} ctx With its origin at this panel. */
  async print(ctx) {
    const origin = this.element.getBoundingClientRect();
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    ctx.fillStyle = this.colours.hex.ink;
    for (const cell of this.element.querySelectorAll("caption, th, td")) {
      const { left, top, width, height } = cell.getBoundingClientRect();
      const [x, y] = [left - origin.left + width / 2, top - origin.top + height / 2];
      ctx.font = getComputedStyle(cell).font;
      if (y > 0 && y < origin.height && x > 0 && x < origin.width)
        ctx.fillText(cell.textContent, x, y);
    }
  }

  close() {
    this.element.remove();
  }
}
