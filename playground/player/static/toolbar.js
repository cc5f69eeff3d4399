/** The row above the picture: the title, drawing tools, undo, the link and downloads. */

import { button, fill, h } from "./dom.js";
import { Menu } from "./menu.js";
import { MOVE_VIEW } from "./pointer.js";
import { print } from "./printout.js";

export class Toolbar {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    /** The key of the tool in hand. */
    this.tool = "";
    this.canUndo = false;
    this.tools = h("div.w-group", { role: "group", "aria-label": "Tools" });
    this.views = h("div.w-group", { role: "group", "aria-label": "Views" });
    this.actions = h("div.w-row");
    this.undo = h("button", { title: "Undo (Ctrl+Z)", onclick: () => player.act("undo") }, "Undo");
    this.prominent = h("div.w-row");
    this.copy = button("Copy link", () => this.copyLink());
    this.files = new Menu("Download", player.lifetime.signal);
    /** Other parts of the page may add their buttons to this. */
    this.share = h("div.w-row.w-share", {}, this.prominent, this.copy, this.files.element);
    this.drawing = h("div.w-drawing", {}, this.tools, this.actions, this.undo);
    const heading = h("h1", {}, player.page.title);
    /** Shown only when the sidebar, which has it too, is hidden. */
    this.question = h("p.w-question");
    const parts = [heading, this.views, this.drawing, this.share, this.question];
    this.element = h("div.w-toolbar", {}, ...parts);
  }

  show() {
    const { player } = this;
    const { scene, board } = player;
    const tools = scene.tools.filter((tool) => tool.label);
    if (board.charts.some((c) => c.plot.zoomable && tools.some((t) => t.panels.includes(c.key)))) {
      tools.push({ key: MOVE_VIEW, label: "Move view", colour: "" });
    }
    if (!tools.some((tool) => tool.key === this.tool)) this.tool = tools[0]?.key ?? "";
    fill(this.tools, [tools, player.colours.dark], () =>
      tools.map((tool) => this.toolButton(tool)),
    );
    markPressed(
      this.tools,
      tools.map((tool) => tool.key === this.tool),
    );

    const views = scene.actions.filter((action) => action.pressed !== null);
    const plain = scene.actions.filter((action) => action.pressed === null);
    for (const [box, actions] of [
      [this.views, views],
      [this.actions, plain],
    ]) {
      fill(
        box,
        actions.map(({ key, label }) => [key, label]),
        () =>
          actions.map(({ key, label }) => h("button", { onclick: () => player.act(key) }, label)),
      );
    }
    markPressed(
      this.views,
      views.map((view) => view.pressed),
    );
    this.undo.hidden = !(this.canUndo || tools.length);
    this.undo.setAttribute("aria-disabled", !this.canUndo);

    const file = ({ label, name }) => button(label, () => player.download(name));
    const [prominent, others] = [true, false].map((is) =>
      scene.downloads.filter((download) => download.prominent === is),
    );
    fill(this.prominent, prominent, () => prominent.map(file));
    fill(this.files.items, others, () => [
      ...[{ label: "Picture (PNG)", name: "" }, ...others].map(file),
      button("Print", () => print(player)),
    ]);
  }

  /**
   * @param {import("./types.js").Tool} tool
   * @returns {HTMLElement}
   */
  toolButton({ key, label, colour }) {
    const onclick = () => {
      this.tool = key;
      this.show();
    };
    const swatch =
      colour && h("span.w-swatch", { style: `background: ${this.player.colours.css(colour)}` });
    return h("button", { onclick }, swatch, label);
  }

  /** Browsers give no clipboard to a page opened over the local network, so there it is shown. */
  async copyLink() {
    const link = this.player.link();
    try {
      await navigator.clipboard.writeText(link);
      this.copy.textContent = "Copied";
      setTimeout(() => this.copy.replaceChildren("Copy link"), 1500);
    } catch {
      this.player.showLink(link, this.copy);
    }
  }
}

/**
 * @param {HTMLElement} group
 * @param {boolean[]} pressed
 */
function markPressed(group, pressed) {
  pressed.forEach((is, i) => {
    group.children[i].setAttribute("aria-pressed", is);
  });
}
