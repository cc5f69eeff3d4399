/** Joins the parts of the player, and draws each frame. */

import { Address } from "./address.js";
import { Board } from "./board.js";
import { Colours, isDark } from "./colours.js";
import { Conversation } from "./conversation.js";
import { fill, h, save } from "./dom.js";
import { Hover } from "./hover.js";
import { Notes } from "./notes.js";
import { Playhead } from "./playhead.js";
import { loadPlotly } from "./plot.js";
import { Pointer } from "./pointer.js";
import { ask } from "./prompt.js";
import { newEdit } from "./stroke.js";
import { Toolbar } from "./toolbar.js";
import { Transport } from "./transport.js";
import { call, request } from "./wire.js";

/** @typedef {import("./types.js").Edit} Edit */
/** @typedef {import("./types.js").Page} Page */

/** Words that change more often than this, in milliseconds, cannot be read and cost frames. */
const READABLE = 120;

export class Player {
  /**
   * @param {HTMLElement} parent
   * @param {Page} page
   */
  constructor(parent, page) {
    this.page = page;
    this.lifetime = new AbortController();
    /** @type {?import("./types.js").Scene} */
    this.scene = null;
    /** @type {?import("./types.js").Results} */
    this.results = null;
    /** @type {import("./tables.js").Press} */
    const press = (tool, panel, cell, event) =>
      this.post(newEdit(tool, { panel, points: [cell], step: this.playhead.t }), event);
    this.playhead = new Playhead(page.frameRate, () => this.wake());
    this.conversation = new Conversation(this);
    this.address = new Address();
    this.pointer = new Pointer(this);
    this.hover = new Hover(this);
    this.board = new Board((panel) => this.pointer.watch(panel), press);
    this.toolbar = new Toolbar(this);
    this.transport = new Transport(this.playhead);
    this.notes = new Notes(page.idea, press, () => request(this.page, "data"));
    this.alerts = h("div.w-alerts", { role: "alert" });
    this.waiting = h("div.w-waiting", { role: "status" });
    this.element = h(
      "div.w-player.w-ui",
      { "data-testid": page.watching ? "watched" : "player" },
      ...[
        this.toolbar.element,
        h("div.w-stage", {}, this.board.element, this.alerts, this.waiting),
      ],
      ...[this.transport.element, this.notes.element, this.hover.element],
    );
    parent.append(this.element);
    if (page.watching) return;
    this.hide(this.address.hidden);
    const { signal } = this.lifetime;
    addEventListener("keydown", (event) => this.type(event), { signal });
    addEventListener("pointerdown", () => Object.assign(this, { tabbed: false }), { signal });
    addEventListener("hashchange", () => this.openAddress(), { signal });
    addEventListener("pagehide", () => this.address.write(), { signal });
  }

  get closed() {
    return this.lifetime.signal.aborted;
  }

  /**
   * Streamlit calls this after every rerun and change of theme.
   * @param {Page} page
   * @param {() => void} rerun
   */
  update(page, rerun) {
    const isNewDesk = !this.rerun || page.desk !== this.page.desk;
    Object.assign(this, { page, rerun });
    this.toolbar.question.textContent = page.question ?? "";
    const dark = isDark(this.element);
    if (dark !== this.colours?.dark) this.restyle(dark);
    if (isNewDesk && !page.watching) this.conversation.open(this.address.link, false);
    else this.conversation.refresh();
  }

  /**
   * Draw again, after a change of theme or of the size of text.
   * @param {boolean} dark
   */
  restyle(dark) {
    this.colours = new Colours(this.page.palette, dark);
    this.colours.apply();
    if (this.scene) this.setBoard().then(() => this.draw(true));
  }

  /** @param {string} parts Any of "settings", "drawing" and "working", with commas between. */
  hide(parts) {
    this.address.hidden = parts;
    this.element.dataset.hide = parts.replaceAll(",", " ");
  }

  /** Whether the user may change what the picture shows. */
  get editable() {
    return !(this.page.watching || this.address.hidden.includes("drawing"));
  }

  get tables() {
    return [...(this.playhead.shot?.frame.tables ?? []), ...(this.results?.tables ?? [])];
  }

  /** A pasted link that differs only after the # does not reload the page. */
  openAddress() {
    if (location.pathname !== this.address.path || !location.search) return;
    this.conversation.open(location.search + location.hash, true);
  }

  /**
   * @param {import("./types.js").Reply} reply
   * @param {number} bytes
   * @param {number} jumps The playhead's count of jumps when the request left.
   * @param {Edit[]} answered
   */
  async receive(reply, bytes, jumps, answered) {
    const { playhead } = this;
    await loadPlotly(this.page.assets);
    if (reply.scene) this.setScene(reply.scene);
    if (reply.opening !== null) playhead.jump({ first: reply.opening, stride: 0, count: 1 });
    playhead.receive(reply, bytes, reply.opening === null ? jumps : playhead.jumps);
    this.results = reply.results ?? this.results;
    this.toolbar.canUndo = reply.canUndo;
    if (reply.scene) await this.setBoard();
    if (reply.scene || reply.results) this.draw(true);
    this.pointer.dry(answered);
    this.toolbar.show();
    this.alert([this.scene.problem, ...reply.notices]);
    this.wait("");
    this.wake();
    this.element.toggleAttribute("data-sidebar-due", reply.sync);
    if (reply.sync && !this.pointer.stroke) this.syncWidgets();
    if (reply.scene) this.element.dispatchEvent(new Event("scene"));
    if (reply.prompt) this.askFor(reply.prompt, answered);
  }

  /** @param {import("./types.js").Scene} scene */
  setScene(scene) {
    const { playhead } = this;
    const sameRun = scene.work === this.scene?.work;
    const { furthest } = playhead;
    playhead.begin(scene.live);
    if (sameRun) playhead.furthest = furthest;
    if (!(sameRun || scene.live)) playhead.playing = false;
    Object.assign(this, { scene, results: null, moved: sameRun && this.moved });
    this.transport.set(scene);
    this.notes.setPreview(scene.preview);
    this.notes.caption.textContent = scene.caption;
  }

  async setBoard() {
    const { board, tools } = this.scene;
    const empty = { panels: [], areas: [], columns: [], rows: [] };
    this.building = true;
    await this.board.set(board ?? empty, this.colours, this.playhead.shot);
    this.building = false;
    for (const { key, element } of this.board.charts) {
      element.tabIndex = 0;
      element.classList.toggle(
        "w-drawable",
        tools.some((tool) => tool.panels.includes(key)),
      );
    }
  }

  /** Draw at the next screen refresh, and ask for whatever that leaves wanting. */
  wake() {
    this.conversation.pump();
    this.request ??= requestAnimationFrame((now) => {
      this.request = undefined;
      if (this.closed) return;
      this.playhead.tick((now - (this.ticked ?? now)) / 1000);
      this.ticked = this.playhead.playing ? now : undefined;
      this.draw(false);
      if (this.playhead.playing) this.wake();
    });
  }

  /** @param {boolean} afresh */
  draw(afresh) {
    const { shot, playing, atEnd, t } = this.playhead;
    if (!this.scene || this.building) return;
    const { tables } = this;
    if (shot && (afresh || shot !== this.drawn)) {
      this.moved ||= !afresh;
      this.board.show(shot, tables);
      this.hover.refresh();
    }
    this.drawn = shot;
    this.element.dataset.step = t;
    if (afresh) this.element.dataset.scene = this.scene.id;
    if (!afresh && playing && performance.now() - this.written < READABLE) return;
    this.written = performance.now();
    const status = shot?.frame.status;
    const outcome =
      this.results && (atEnd || !status) ? this.results.outcome : [["", status || "Running…"]];
    const inTabs = tables.filter(({ key }) => !this.board.panels.has(key));
    this.notes.show(
      shot,
      this.scene.problem ? [["", this.scene.problem]] : outcome,
      inTabs,
      playing,
    );
    this.transport.show();
    if (!playing || afresh) this.keepAddress();
    if (!playing) this.conversation.rest();
  }

  /** Mid-stroke the link is left alone: after a restart the whole stroke is sent again. */
  keepAddress() {
    if (this.page.watching || this.conversation.outbox.length || this.conversation.opening) return;
    const { link, isDefault } = this.scene;
    const { t, target } = this.playhead;
    const step = this.moved || target ? (target?.first ?? t) : null;
    const { hidden } = this.address;
    const plain = isDefault && step === null && !hidden;
    this.address.keep(plain ? "" : Address.complete(link, step, hidden));
  }

  /**
   * @param {string} [hidden]
   * @returns {string}
   */
  link(hidden = this.address.hidden) {
    const query = Address.complete(this.scene.link, this.playhead.t, hidden);
    return location.origin + this.address.path + query;
  }

  /**
   * @param {string} link
   * @param {Element} beside
   */
  showLink(link, beside) {
    const { left, bottom } = beside.getBoundingClientRect();
    ask(
      this.element,
      { label: "Copy this link", initial: link },
      { clientX: left, clientY: bottom },
    );
  }

  /** The sidebar is redrawn once the gestures stop, as a rerun would slow the next one. */
  syncWidgets() {
    clearTimeout(this.syncing);
    this.syncing = setTimeout(() => this.closed || this.rerun(), 150);
  }

  /**
   * @param {Edit} edit
   * @param {{clientX: number, clientY: number}} [place] Where to ask, if the edit needs a value.
   */
  post(edit, place) {
    const isView = this.scene.actions.some((a) => a.key === edit.tool && a.pressed !== null);
    if (!(this.editable || isView)) return;
    this.place = place ?? { clientX: innerWidth / 2, clientY: innerHeight / 4 };
    this.conversation.post(edit);
  }

  /** @param {string} key */
  act(key) {
    this.post(newEdit(key, { step: this.playhead.t }));
  }

  /**
   * @param {{gesture: string, label: string, initial: string}} prompt
   * @param {Edit[]} answered
   */
  async askFor(prompt, answered) {
    const edit = answered.find(({ id }) => id === prompt.gesture);
    const text = edit ? await ask(this.element, prompt, this.place) : null;
    if (text !== null) this.post(newEdit(edit.tool, { ...edit, text }), this.place);
  }

  /** @param {string} name Empty for the picture. */
  async download(name) {
    const { page, playhead } = this;
    try {
      if (name) save(new Blob([await call(page, "file", { name, step: playhead.t })]), name);
      else save(await this.board.picture(this.colours.hex.paper), `${page.lesson}.png`);
    } catch (error) {
      this.alert([`The download failed. ${error.message}`]);
    }
  }

  /** @param {string[]} sentences */
  alert(sentences) {
    fill(this.alerts, sentences, () => sentences.map((text) => text && h("p", {}, text)));
  }

  /** @param {string} sentence */
  wait(sentence) {
    fill(this.waiting, sentence, () => [sentence]);
  }

  /** @param {string} reason */
  refuse(reason) {
    this.playhead.playing = false;
    this.pointer.dry(this.pointer.wet.map((stroke) => stroke.edit));
    this.alert([reason]);
    this.wait("");
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    const { key, target } = event;
    const inWidget = target.closest?.(
      "input:not([type=range]), textarea, select, dialog, [role=dialog], [data-testid=stSidebar]",
    );
    if (inWidget || event.defaultPrevented || event.altKey || !this.scene) return;
    if (this.element.closest("[inert]")) return;
    // Space belongs to a button reached by keyboard, but not to one that was last clicked.
    this.tabbed ||= key === "Tab";
    if (key === " " && this.tabbed && target.matches?.("button, a, summary")) return;
    const action = this.scene.actions.find(({ shortcut }) => shortcut === key);
    let respond = action ? () => this.act(action.key) : this.transport.shortcuts[key];
    if (event.ctrlKey || event.metaKey) respond = key === "z" && (() => this.act("undo"));
    if (!respond) return;
    event.preventDefault();
    respond();
  }

  close() {
    this.lifetime.abort();
    if (!this.page.watching) this.address.write();
    this.board.close();
    this.element.remove();
  }
}
