/** Prints the picture with the step's working and every table in full. */

import { h } from "./dom.js";
import { tableElement } from "./tables.js";

/** @param {import("./player.js").Player} player */
export async function print({ page, board, colours, notes, tables }) {
  const src = URL.createObjectURL(await board.picture(colours.hex.paper));
  const picture = h("img", { src, alt: "" });
  await picture.decode();
  const words = [notes.explanation, notes.outcome].map((part) =>
    h("div", {}, ...[...part.children].map((child) => child.cloneNode(true))),
  );
  const heading = h("h1", {}, page.title);
  const sheet = h(
    "div.w-printout",
    {},
    heading,
    picture,
    ...words,
    ...tables.map((table) => tableElement(table)),
  );
  document.querySelector(".w-printout")?.remove();
  document.body.append(sheet);
  const tidy = () => {
    sheet.remove();
    URL.revokeObjectURL(src);
  };
  addEventListener("afterprint", tidy, { once: true });
  window.print();
}
