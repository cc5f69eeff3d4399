/** Turns the mouse, a finger or the keyboard on a panel into strokes and hovers. */

import { Stroke } from "./stroke.js";

/** @typedef {import("./panel.js").Panel} Panel */
/** @typedef {import("./types.js").Tool} Tool */
/** @typedef {{clientX: number, clientY: number, pointerType?: string}} Place */

export const MOVE_VIEW = "move-view";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Pointer {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    /** @type {?Stroke} */
    this.stroke = null;
    /** @type {Stroke[]} */
    this.wet = [];
    /** @type {?{panel: Panel, place: Place}} Where the keyboard's cursor is. */
    this.cursor = null;
  }

  /** @param {Panel} panel */
  watch(panel) {
    const on = (name, handler) => panel.element.addEventListener(name, handler, { capture: true });
    on("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      if (!this.press(panel, event)) return this.player.hover.move(panel, event);
      event.preventDefault();
      document.activeElement?.blur();
      panel.element.setPointerCapture(event.pointerId);
    });
    on("pointermove", (event) => event.isPrimary && this.move(panel, event));
    for (const name of ["pointerup", "pointercancel"])
      on(name, (e) => e.isPrimary && this.release());
    // Plotly listens for these, and would pan the figure under a stroke.
    for (const name of ["mousedown", "touchstart"])
      on(name, (e) => this.stroke && e.stopPropagation());
    on("pointerleave", (event) => event.pointerType === "mouse" && this.player.hover.leave());
    on("keydown", (event) => this.type(panel, event));
    on("keyup", (event) => event.key === "Shift" && this.release());
    on("blur", () => this.cursor && this.dropCursor());
  }

  /**
   * @param {Panel} panel
   * @returns {Tool | undefined} The tool in hand if it works here, else the panel's own.
   */
  toolFor(panel) {
    const { scene, toolbar } = this.player;
    if (toolbar.tool === MOVE_VIEW && panel.plot.zoomable) return undefined;
    const usable = scene.tools.filter((tool) => tool.panels.includes(panel.key));
    return usable.find((tool) => tool.key === toolbar.tool) ?? usable[0];
  }

  /**
   * @param {Panel} panel
   * @param {Place} place
   * @returns {boolean} Whether a stroke began.
   */
  press(panel, place) {
    const spot = panel.locate(place);
    if (!spot?.inside || this.stroke || !this.player.editable) return false;
    const held = panel.handleAt(spot.at, place.pointerType === "touch" ? 18 : 7);
    const tool = held ? { key: held.handle, trace: "point" } : this.toolFor(panel);
    if (!tool) return false;
    this.place = place;
    this.stroke = new Stroke(panel, tool, spot, held?.index ?? null);
    this.wet.push(this.stroke);
    this.player.hover.leave();
    this.report();
    return true;
  }

  /**
   * @param {Panel} panel
   * @param {Place} place
   */
  move(panel, place) {
    if (this.stroke) {
      this.place = place;
      if (this.stroke.extend(this.stroke.panel.locate(place))) this.report();
      return;
    }
    const spot = panel.locate(place);
    const held = spot?.inside && panel.handleAt(spot.at, 7);
    const drawing = spot?.inside && this.toolFor(panel);
    panel.element.dataset.cursor = held ? "grab" : drawing ? "draw" : "";
    this.player.hover.move(panel, place);
  }

  release() {
    if (!this.stroke) return;
    this.stroke.edit.done = true;
    this.report();
    this.stroke = null;
  }

  report() {
    const { edit, tool } = this.stroke;
    this.paint();
    // A press that has not moved may yet be a click, so it waits unless it leaves ink.
    const waiting = tool.trace === "line" || (tool.trace === "point" && edit.points.length < 2);
    if (edit.done || !waiting) this.player.post(edit, this.place);
  }

  /** @param {import("./types.js").Edit[]} answered */
  dry(answered) {
    if (!this.wet.length) return;
    this.wet = this.wet.filter((stroke) => !answered.includes(stroke.edit));
    this.paint();
  }

  /** A tool's ink shows on every panel that the tool works on, as they share one drawing. */
  paint() {
    for (const panel of this.player.board.charts) {
      const here = this.wet.filter((s) => s.panel === panel || s.tool.panels?.includes(panel.key));
      const dragged = here.findLast((stroke) => stroke.dragged)?.dragged ?? null;
      const cursor = this.cursor?.panel === panel ? [cursorMark(panel, this.cursor.place)] : [];
      const wet = [...here.flatMap((stroke) => stroke.ink), ...cursor];
      const [hadInk, wasDragged] = [panel.wet.length, panel.dragged];
      Object.assign(panel, { wet, dragged });
      if (dragged || wasDragged) panel.repaint();
      else if (wet.length || hadInk) panel.paintUpper();
    }
  }

  /**
   * Arrows move a cursor, Enter presses there, and arrows with Shift drag.
   * @param {Panel} panel
   * @param {KeyboardEvent} event
   */
  type(panel, event) {
    const { view } = panel;
    if (event.key === "Escape") return panel.element.blur();
    if (!view || !(event.key in ARROWS || event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    const box = panel.element.getBoundingClientRect();
    const [left, top, width, height] = view.area;
    const byCell = this.toolFor(panel)?.trace === "cells";
    const snap = (place) => {
      const { at, point } = panel.locate(place);
      const cell = point.map(Math.round);
      const [x, y] = byCell ? [view.x(cell[0]), view.y(cell[1])] : at;
      return { clientX: box.left + x, clientY: box.top + y };
    };
    const middle = { clientX: box.left + left + width / 2, clientY: box.top + top + height / 2 };
    const from = this.cursor?.place ?? snap(middle);
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    const pace = byCell ? view.unit : 10;
    const place = snap({
      clientX: from.clientX + across * pace,
      clientY: from.clientY + down * pace,
    });
    this.cursor = { panel, place };
    if (event.key === "Enter" || event.shiftKey) this.press(panel, from);
    this.move(panel, place);
    if (event.key === "Enter") this.release();
    this.paint();
  }

  dropCursor() {
    this.cursor = null;
    this.release();
    this.player.hover.leave();
    this.paint();
  }
}

/**
 * @param {Panel} panel
 * @param {Place} place
 * @returns {import("./types.js").Layer}
 */
function cursorMark(panel, place) {
  const [x, y] = panel.locate(place).point;
  const look = {
    shape: "square",
    size: 20,
    hollow: true,
    outline_width: 3,
    colour: "var(--w-accent)",
  };
  return { type: "Points", x: [x], y: [y], ...look };
}
