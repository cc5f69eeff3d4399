/** The lesson that a teacher is putting together or showing. This browser keeps it. */

/** @typedef {{page: string, link: string, note: string, table: ?number}} Slide */
/** @typedef {{format: string, version: number, title: string, slides: Slide[], tables: object[]}} Plan */

const KEY = "workings:lesson";
const PLACE = "workings:lesson-place";
/** The server takes 4 MB at once, and a file is sent to it quoted. */
export const LARGEST = 3_500_000;
const MOST_SLIDES = 200;

/** Sends "change" when the plan or the place in it changes, and "open" to show the slide there. */
export const events = new EventTarget();
const changed = () => events.dispatchEvent(new Event("change"));
addEventListener("storage", ({ key }) => key === KEY && changed());

/** @returns {Plan} */
export function loadPlan() {
  const empty = { format: "workings-lesson", version: 1, title: "", slides: [], tables: [] };
  return JSON.parse(localStorage.getItem(KEY)) ?? empty;
}

/** @param {Plan} plan Tables that no slide uses are dropped. */
export function storePlan(plan) {
  const used = [...new Set(plan.slides.map(({ table }) => table))].filter((i) => i !== null);
  const slides = plan.slides.map((s) => ({
    ...s,
    table: s.table === null ? null : used.indexOf(s.table),
  }));
  const text = JSON.stringify(
    { ...plan, slides, tables: used.map((i) => plan.tables[i]) },
    null,
    1,
  );
  if (new Blob([text]).size > LARGEST || slides.length > MOST_SLIDES) {
    throw new Error("This lesson is full. Save it, then start another.");
  }
  localStorage.setItem(KEY, text);
  changed();
}

/**
 * @param {Omit<Slide, "table">} slide
 * @param {?object} table
 * @returns {number} How many slides there are now.
 */
export function addSlide(slide, table) {
  const plan = loadPlan();
  const held = plan.tables.findIndex((other) => JSON.stringify(other) === JSON.stringify(table));
  const place = table && (held < 0 ? plan.tables.push(table) - 1 : held);
  storePlan({ ...plan, slides: [...plan.slides, { ...slide, table: place }] });
  return plan.slides.length + 1;
}

/** @returns {?{plan: Plan, at: number}} The lesson that this tab is showing, and where it is. */
export function showing() {
  return JSON.parse(sessionStorage.getItem(PLACE));
}

/**
 * Showing a lesson works on a copy, so a ready one never replaces the teacher's own.
 * @param {?Plan} plan
 * @param {number} [at]
 */
export function show(plan, at = 0) {
  sessionStorage.setItem(PLACE, JSON.stringify(plan && { plan, at }));
  changed();
  if (plan) events.dispatchEvent(new Event("open"));
}
