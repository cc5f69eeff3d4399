/** Keeps the page's link in the address bar and in the tab's storage, so a reload loses nothing. */

export class Address {
  constructor() {
    this.key = `workings:${location.pathname}`;
    this.path = location.pathname;
    /** The link to what is on screen: at first the one in the address bar, or the last one here. */
    this.link = location.search ? location.search + location.hash : this.recall();
    /** The parts of the page that the link hides, for a focused exercise. */
    this.hidden = new URLSearchParams(location.search).get("hide") ?? "";
    this.timer = 0;
  }

  /** @returns {string} */
  recall() {
    try {
      return sessionStorage.getItem(this.key) ?? "";
    } catch {
      return ""; // storage is switched off
    }
  }

  /**
   * @param {string} link
   * @param {?number} step
   * @param {string} hidden
   * @returns {string}
   */
  static complete(link, step, hidden) {
    const hide = hidden && `&hide=${encodeURIComponent(hidden).replaceAll("%2C", ",")}`;
    return link.replace(/(?=#)|$/, () => (step === null ? "" : `&step=${step}`) + hide);
  }

  /**
   * Browsers limit how often the address may change, so quick changes are written together.
   * @param {string} link
   */
  keep(link) {
    if (link === this.link && location.search + location.hash === link) return;
    this.link = link;
    if (this.timer) return;
    this.write();
    this.timer = setTimeout(() => {
      this.timer = 0;
      this.write();
    }, 350);
  }

  write() {
    try {
      if (location.pathname === this.path) {
        history.replaceState(history.state, "", this.path + this.link);
      }
      sessionStorage.setItem(this.key, this.link);
    } catch {
      // Storage is full or switched off. The server still has the work.
    }
  }
}
