/** The teacher's menu on each player: keep this state, a focused link, and the projector mode. */

import { button, h } from "../../player/static/dom.js";
import { Menu } from "../../player/static/menu.js";
import { request } from "../../player/static/wire.js";
import { dialog, tick } from "./dialog.js";
import { addSlide } from "./plan.js";

/** @typedef {import("../../player/static/player.js").Player} Player */

const PROJECTOR = "workings projector";
if (sessionStorage.getItem(PROJECTOR)) document.documentElement.classList.add("w-projector");

const PARTS = {
  settings: "The settings and the other pages",
  drawing: "Drawing and editing",
  working: "The working, the outcome and the code",
};

/**
 * @param {Player} player
 * @returns {HTMLElement}
 */
export function teachingMenu(player) {
  const menu = new Menu("⋯", player.lifetime.signal);
  for (const name of ["aria-label", "title"]) menu.button.setAttribute(name, "Teaching tools");
  const guarded = (work) => () => work(player).catch((error) => player.alert([error.message]));
  const projector = button("Projector mode", () => {
    const on = document.documentElement.classList.toggle("w-projector");
    sessionStorage.setItem(PROJECTOR, on ? "on" : "");
    nameProjector();
    player.restyle(player.colours.dark);
  });
  const nameProjector = () => {
    const on = document.documentElement.classList.contains("w-projector");
    projector.textContent = on ? "Leave projector mode" : "Projector mode";
  };
  nameProjector();
  menu.items.append(
    button("Keep in my lesson", guarded(keep)),
    button("Link for an exercise", guarded(focusedLink)),
    projector,
  );
  return menu.element;
}

/** @param {Player} player */
async function keep(player) {
  const { search, hash } = new URL(player.link(""));
  const note = h("textarea", { rows: 3, maxlength: 2000 });
  const withTable = player.scene.preview?.upload && tick("Save my table in the lesson too");
  const contents = [h("label", {}, "Note to show with it", note), withTable];
  if (!(await dialog("Keep in my lesson", contents, "Keep"))) return;
  const table = withTable?.control.checked ? await request(player.page, "keep_table") : null;
  const count = addSlide(
    { page: player.page.lesson, link: search + hash, note: note.value },
    table,
  );
  player.wait(`Kept as part ${count}. The lesson is on the Teach page.`);
  setTimeout(() => player.wait(""), 3000);
}

/** @param {Player} player */
async function focusedLink(player) {
  const link = h("input", { readonly: "", onfocus: () => link.select() });
  const ticks = Object.entries(PARTS).map(([value, label]) =>
    tick(label, { value, checked: value === "settings" ? "" : null, onchange: () => write() }),
  );
  const write = () => {
    const hidden = ticks.filter(({ control }) => control.checked);
    link.value = player.link(hidden.map(({ control }) => control.value).join(","));
  };
  write();
  const choices = h("fieldset", {}, h("legend", {}, "Hide"), ...ticks);
  await dialog("Link for an exercise", [choices, h("label", {}, "Copy this link", link)]);
}
