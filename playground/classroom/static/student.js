/**
 * A student's side of a class. The teacher's run is shown by a second player that covers the page,
 * so the student's own work stays as it was underneath.
 */

import { currentPlayer } from "../../player/static/current.js";
import { button, h } from "../../player/static/dom.js";
import { Player } from "../../player/static/player.js";
import { loadPlotly } from "../../player/static/plot.js";
import { Card } from "./card.js";
import { Channel } from "./channel.js";

export class Student {
  /** @param {import("./main.js").Site} site */
  constructor(site) {
    this.site = site;
    this.away = false;
    this.state = { showing: null, poll: null };
    const back = button("Follow the teacher", () => this.leave(false), ".w-primary");
    this.element = h("div.w-row", { hidden: "" }, back, "Your own work will be kept.");
    const bar = h(
      "div.w-row",
      {},
      button("Break away", () => this.leave(true)),
    );
    bar.append("You are following the teacher. Your own work is kept.");
    this.cover = document.body.appendChild(h("div.w-ui.w-cover", { hidden: "" }, bar));
    this.channel = new Channel(
      site.api,
      (message) => this.hear(message),
      () => {},
    );
    loadPlotly(site.assets);
  }

  /** @param {boolean} away */
  leave(away) {
    this.away = away;
    this.draw();
  }

  /** @param {any} message */
  hear(message) {
    if (message.problem) {
      this.problem = message.problem;
    } else {
      const isNewQuestion = message.poll && message.poll.id !== this.state.poll?.id;
      if (isNewQuestion || !message.showing) Object.assign(this, { away: false, problem: "" });
      this.state = message;
    }
    this.draw();
  }

  draw() {
    const { showing } = this.state;
    const following = Boolean(showing) && !this.away;
    this.element.hidden = !(showing && this.away);
    this.cover.hidden = !following;
    document.getElementById("root").inert = following;
    if (!following || showing.page.lesson !== this.player?.page.lesson) {
      this.player?.close();
      this.player = null;
    }
    if (!following) return;
    currentPlayer()?.playhead.pause();
    this.player ??= this.watch(showing.page);
    if (this.player.scene && showing.scene !== this.player.scene.id) {
      this.player.conversation.refresh();
    }
    this.keepUp();
    this.showPoll();
  }

  /**
   * @param {object} heading
   * @returns {Player}
   */
  watch(heading) {
    const page = { ...this.site, ...heading, api: `${this.site.api}/watch`, watching: true };
    const player = new Player(this.cover, page);
    player.transport.element.inert = true;
    player.element.addEventListener("scene", () => this.keepUp());
    player.update(page, () => {});
    this.card = new Card(player);
    this.card.onAnswer = (typed) => {
      const sent = this.channel.send("answer", { poll: this.state.poll.id, typed });
      this.problem = sent ? "" : "The connection is down. Send it again in a moment.";
      this.draw();
    };
    return player;
  }

  /** While the teacher plays, so does this player, and it jumps only when a second adrift. */
  keepUp() {
    if (!this.player?.scene) return;
    const { playhead } = this.player;
    const { step, playing, speed } = this.state.showing;
    if (speed !== playhead.speed) playhead.setSpeed(speed);
    playhead.playing = playing;
    const adrift = Math.abs((playhead.target?.first ?? playhead.t) - step);
    if (adrift > (playing ? Math.max(speed, 1) : 0)) playhead.seek(step);
    this.player.wake();
  }

  showPoll() {
    const { card, state } = this;
    if (!state.poll) return card.hide();
    const { id, question, answered, verdict, solution } = state.poll;
    card.show(question, id, solution);
    card.offer(solution ? [] : [["Send"]]);
    if (solution) card.say(verdict?.advice ?? "You did not answer.", verdict?.right);
    else if (this.problem) card.say(this.problem, false);
    else card.say(answered ? "Sent. You can change it until the answer is shown." : "");
  }
}
