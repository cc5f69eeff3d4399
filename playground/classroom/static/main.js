/** The bar above every page. Streamlit remounts it on each page, so its parts are made once. */

import { Colours, isDark } from "../../player/static/colours.js";
import { onPlayer } from "../../player/static/current.js";
import { h, loadStyle } from "../../player/static/dom.js";
import { Slides } from "./slides.js";
import { teachingMenu } from "./tools.js";
import { Turn } from "./turn.js";

/**
 * @typedef {object} Site
 * @property {string} api
 * @property {string} assets
 * @property {"" | "teacher" | "student"} role
 * @property {Record<string, [string, string]>} palette
 * @property {number} frameRate
 */

const styled = Promise.all(
  ["../../player/static/player.css", "classroom.css"].map((name) =>
    loadStyle(new URL(name, import.meta.url)),
  ),
);

/** @type {Promise<HTMLElement> | undefined} */
let bar;
/** @type {(page: string) => void} */
let goTo;

/**
 * @param {Site} site
 * @returns {Promise<HTMLElement>}
 */
async function makeBar(site) {
  await styled;
  onPlayer((player) => {
    const { share, copy } = player.toolbar;
    if (player.page.hasQuestions) copy.before(new Turn(player).button);
    share.append(teachingMenu(player));
  });
  const element = h("div.w-ui.w-bar", {}, new Slides((page) => goTo(page)).element);
  if (site.role === "teacher") {
    element.prepend(new (await import("./teacher.js")).Teacher(site).element);
  } else if (site.role === "student") {
    element.prepend(new (await import("./student.js")).Student(site).element);
  }
  // The player takes what the bar leaves of the window.
  const { style } = document.documentElement;
  const measure = () => style.setProperty("--w-bar", `${element.offsetHeight}px`);
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(element);
  return element;
}

/** @param {{data: Site, parentElement: HTMLElement, setStateValue: Function}} component */
export async function mount({ data, parentElement, setStateValue }) {
  goTo = (page) => setStateValue("sync", `${page} ${Date.now()}`);
  if (parentElement.isConnected) new Colours(data.palette, isDark(parentElement)).apply();
  bar ??= makeBar(data);
  const element = await bar;
  if (parentElement.isConnected && element.parentElement !== parentElement) {
    parentElement.append(element);
  }
}
