/** Sets out a worksheet or its answer key. The player's own board draws the pictures. */

import { Board } from "../../player/static/board.js";
import { Colours } from "../../player/static/colours.js";
import { button, h } from "../../player/static/dom.js";
import { loadPlotly } from "../../player/static/plot.js";
import { tableElement } from "../../player/static/tables.js";
import { request } from "../../player/static/wire.js";

const site = JSON.parse(document.body.dataset.site);
const colours = new Colours({ ...site.palette, paper: ["#ffffff"] }, false);
const main = document.querySelector("main");
const paragraphs = (lines) => lines.map((line) => h("p", {}, line));
const abreast = (tables, first) =>
  h("div.w-tables", {}, first, ...tables.map((table) => tableElement(table)));

/**
 * @param {import("../../player/static/types.js").PanelSpec} panel
 * @returns {Promise<HTMLElement>}
 */
async function picture(panel) {
  const ignore = () => {};
  const board = new Board(ignore, ignore);
  // A diagram has no axes. Students write on it, so it gets the width of the page.
  const size = JSON.parse(panel.figure).layout.xaxis?.visible === false ? ".w-wide" : "";
  const easel = document.body.appendChild(h(`div.w-easel${size}`, {}, board.element));
  await board.set({ panels: [panel], areas: [], columns: [], rows: [] }, colours, null);
  const src = URL.createObjectURL(await board.picture("#fff"));
  board.close();
  easel.remove();
  return h(`img${size}`, { src, alt: panel.description });
}

/**
 * @param {{title: string, link: string, paper: any}} question
 * @param {number} number
 * @param {boolean} key
 * @returns {Promise<HTMLElement>}
 */
async function setOut({ title, link, paper }, number, key) {
  const isFilledIn = (table) => table.rows.every((row) => row.at(-1));
  const replay = h("a", { href: `${site.base}/${link}` }, "Replay the solution");
  const problem = h(
    "div.w-problem",
    {},
    h("div.w-lead", {}, h("h2", {}, `${number}. ${title}`), replay),
    ...paragraphs(paper.statement),
    abreast(
      key ? paper.tables.filter(isFilledIn) : paper.tables,
      paper.picture && (await picture(paper.picture)),
    ),
    !key && h("div.w-room-to-work"),
  );
  const solution = h(
    "div.w-solution",
    {},
    abreast(paper.working_tables),
    h("div.w-lines", {}, ...paragraphs(paper.working)),
  );
  return h("article", {}, problem, key && solution);
}

try {
  const teacher = { api: `${site.api}/teacher` };
  const [{ seed, key, variants }] = await Promise.all([
    request(teacher, "worksheet", { query: location.search }),
    loadPlotly(site.assets),
  ]);
  const sections = [];
  for (const { name, questions } of variants) {
    const title = `${key ? "Answer key" : "Worksheet"} ${seed}${variants.length > 1 ? name : ""}`;
    const header = h("header", {}, h("h1", {}, title), !key && `Name ${"_".repeat(30)}`);
    main.firstElementChild.textContent = `Drawing ${title}…`;
    const articles = [];
    for (const [i, question] of questions.entries())
      articles.push(await setOut(question, i + 1, key));
    sections.push(h("section", {}, header, ...articles));
  }
  document.title = `${key ? "Answer key" : "Worksheet"} ${seed} · Workings`;
  main.replaceChildren(
    button("Print", () => print(), ".w-print"),
    ...sections,
  );
} catch (error) {
  main.replaceChildren(h("p", { role: "alert" }, error.message));
}
