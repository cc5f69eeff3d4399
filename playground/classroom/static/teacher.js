/** The teacher's side of a class: the code, Follow me, and questions with their counts. */

import { currentPlayer } from "../../player/static/current.js";
import { button, fill, h, save } from "../../player/static/dom.js";
import { call } from "../../player/static/wire.js";
import { Card } from "./card.js";
import { Channel } from "./channel.js";
import { dialog } from "./dialog.js";

const LEADING = "workings:leading";
/** Milliseconds between looks at the player, and between reports while it only plays on. */
const [LOOK, REPORT] = [100, 1000];

export class Teacher {
  /** @param {import("./main.js").Site} site */
  constructor(site) {
    this.api = { api: `${site.api}/teacher` };
    this.students = h("span", { role: "status" });
    this.invite = button("Join code", () => this.showInvitation());
    this.follow = button("Follow me", () => this.lead(!this.leading));
    this.ask = button("Ask the class", () => this.askClass());
    const counts = async () => save(new Blob([await call(this.api, "counts", {})]), "answers.csv");
    this.counts = button("Download counts", counts);
    this.counts.hidden = true;
    const parts = [this.invite, this.follow, this.ask, this.counts, this.students];
    this.element = h("div.w-row", { role: "group", "aria-label": "Class" }, ...parts);
    const opened = () => Object.assign(this, { said: "" });
    this.channel = new Channel(site.api, (message) => this.hear(message), opened);
    this.lead(sessionStorage.getItem(LEADING) === "true");
    setInterval(() => this.report(), LOOK);
  }

  /** @param {boolean} leading */
  lead(leading) {
    Object.assign(this, { leading, said: "" });
    sessionStorage.setItem(LEADING, leading);
    this.follow.setAttribute("aria-pressed", leading);
    if (!leading) this.channel.send("release");
  }

  report() {
    const player = currentPlayer();
    this.ask.hidden = !player?.page.hasQuestions;
    if (!this.leading || !player?.scene) return;
    const { desk, lesson } = player.page;
    const { t, playing, speed, jumps } = player.playhead;
    const state = { desk, lesson, scene: player.scene.id, playing, speed };
    const said = JSON.stringify([state, playing ? [jumps, Math.floor(Date.now() / REPORT)] : t]);
    if (said !== this.said && this.channel.send("show", { ...state, step: t })) this.said = said;
  }

  askClass() {
    const { page, playhead } = currentPlayer();
    playhead.pause();
    this.lead(true);
    this.report();
    this.channel.send("ask", { desk: page.desk, lesson: page.lesson, step: playhead.t });
  }

  /** @param {any} message */
  hear({ invitation, problem, students, poll }) {
    if (invitation) {
      this.invitation = invitation;
      this.invite.textContent = `Join code ${invitation.code}`;
    } else if (problem) {
      currentPlayer()?.alert([problem]);
    } else {
      this.students.textContent = `${students} student${students === 1 ? "" : "s"}`;
      this.showPoll(poll);
    }
  }

  /** @param {any} poll */
  showPoll(poll) {
    const player = currentPlayer();
    if (!poll || !player) return this.card?.hide();
    if (this.card?.notes !== player.notes.element) this.card = new Card(player);
    const { card, channel } = this;
    const { id, question, solution, counts } = poll;
    const { step } = solution ?? question;
    if (this.moved !== `${id} ${step}`) player.transport.stopAt(step);
    this.moved = `${id} ${step}`;
    this.counts.hidden = false;
    card.show({ ...question, blanks: [] }, id, solution);
    card.offer([
      solution
        ? ["Next question", () => this.askClass()]
        : ["Reveal", () => channel.send("reveal")],
      ["Close", () => channel.send("close")],
    ]);
    fill(card.extra, counts, () => [histogram(counts)]);
  }

  showInvitation() {
    if (!this.invitation) return;
    const { address, code, qr } = this.invitation;
    const words = h("div", {}, h("p", {}, "Go to"), h("b", {}, address.replace("http://", "")));
    words.append(h("p", {}, "and type"), h("b.w-code-word", {}, code));
    const picture = h("img", { src: qr, alt: "A QR code that joins the class" });
    dialog("Join the class", [h("div.w-invitation", {}, picture, words)]);
  }
}

/**
 * @param {[string, number][]} counts
 * @returns {HTMLElement}
 */
function histogram(counts) {
  const most = Math.max(1, ...counts.map(([, count]) => count));
  const row = ([kind, count]) => {
    const bar = h("span", { style: `width: ${(85 * count) / most}%` });
    return h("tr", {}, h("th", { scope: "row" }, kind), h("td", {}, bar, String(count)));
  };
  return h("table.w-histogram", { "aria-label": "Answers" }, h("tbody", {}, ...counts.map(row)));
}
