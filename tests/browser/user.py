"""What a user does on a lesson's page, for browser tests and benchmarks."""

import re
from pathlib import Path

from playwright.sync_api import Error, expect

_WHERE = """([key, x, y]) => {
  const figure = document.querySelector(`[data-panel="${key}"] .w-figure`);
  const { xaxis, yaxis } = figure._fullLayout;
  const box = figure.getBoundingClientRect();
  return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
}"""
_UNSETTLED = "[data-sidebar-due], [data-testid=stApp]:not([data-test-script-state=notRunning])"
_SCROLL = """async (list, place) => {
  list.scrollTop = place;
  for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
}"""
_PAINT = """([key, x, y]) => {
  const panel = document.querySelector(`[data-panel="${key}"]`);
  const box = panel.getBoundingClientRect();
  const ctx = new OffscreenCanvas(1, 1).getContext("2d");
  for (const canvas of panel.querySelectorAll("canvas:not([hidden])")) {
    ctx.drawImage(canvas, Math.round(box.left - x), Math.round(box.top - y), box.width, box.height);
  }
  return [...ctx.getImageData(0, 0, 1, 1).data];
}"""


class User:
    def __init__(self, page, address=None):
        self.page = page
        self.player, self.board, self.explanation, self.outcome = map(
            page.get_by_test_id, ["player", "board", "explanation", "outcome"]
        )
        self.sidebar = page.get_by_test_id("stSidebar")
        self.alert = self.player.get_by_role("alert")
        if address is not None:
            page.goto(address)
            self.wait_for_picture()

    def wait_for_picture(self):
        expect(self.player).to_have_attribute("data-step", re.compile(r"\d"), timeout=90_000)

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    def expect_step(self, step):
        expect(self.player).to_have_attribute("data-step", str(step))

    def wait_for_step(self, at_least):
        script = "t => Number(document.querySelector('[data-testid=player]').dataset.step) >= t"
        self.page.wait_for_function(script, arg=at_least, timeout=90_000)

    def press(self, name):
        self.player.get_by_role("button", name=name, exact=True).click()

    def set_speed(self, steps_a_second):
        self.player.get_by_label("Speed").select_option(str(steps_a_second))

    def scrub_to(self, step):
        self.player.get_by_label("Scrubber").fill(str(step))

    def open_tab(self, name):
        self.player.get_by_role("tab", name=name).click()
        return self.player.get_by_role("tabpanel")

    def settle(self):
        """A link or a gesture redraws the sidebar a moment later, sooner than a hand reaches it."""
        expect(self.page.locator(_UNSETTLED)).to_have_count(0, timeout=90_000)

    def choose(self, label, option):
        """Pick from one of the sidebar's menus."""
        self.settle()
        menu = self.sidebar.get_by_role("combobox", name=label, exact=True)
        item = self.page.get_by_role("option", name=option, exact=True)
        for attempts_left in reversed(range(8)):
            try:
                menu.click()
                # A long menu draws only the options near the chosen one, until it is scrolled.
                for place in (0, 280, 560, 10**6):
                    if not item.is_visible():
                        self.page.get_by_role("listbox").evaluate(_SCROLL, place, timeout=2000)
                item.click(timeout=2000)
                return
            except Error:  # the sidebar scrolled or was redrawn, which closes a menu
                if not attempts_left:
                    raise
                self.page.keyboard.press("Escape")

    def type_in(self, label, text):
        self.settle()
        box = self.sidebar.get_by_label(label, exact=True)
        box.fill(text)
        box.blur()

    def go_to(self, menu, title):
        """Switch page through the navigation, which keeps the session."""
        self.page.get_by_test_id("stTopNavSection").filter(has_text=menu).last.click()
        self.page.get_by_role("menuitem", name=title).click()
        expect(self.player.get_by_role("heading")).to_have_text(title)
        self.wait_for_picture()

    def upload(self, name, content):
        self.settle()
        content = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").first.set_input_files(file)

    def download(self, label):
        """The bytes of a file, from its own button or from the Download menu."""
        if not self.player.get_by_role("button", name=label, exact=True).is_visible():
            self.press("Download")
        with self.page.expect_download() as download:
            self.press(label)
        return Path(download.value.path()).read_bytes()

    def where(self, panel, x, y):
        """The place on screen of a point in a panel's own units, according to Plotly."""
        return self.page.evaluate(_WHERE, [panel, x, y])

    def paint_at(self, panel, x, y):
        """The red, green, blue and opacity that the player has painted at a point."""
        return self.page.evaluate(_PAINT, [panel, *self.where(panel, x, y)])

    def hover(self, panel, x, y):
        self.page.mouse.move(*self.where(panel, x, y))
        return self.player.locator(".w-tip")

    def drag(self, panel, *points):
        """Press at the first point, pass through the others and let go. One point is a click."""
        first, *rest = (self.where(panel, *point) for point in points)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for place in rest:
            self.page.mouse.move(*place, steps=3)
        self.page.mouse.up()

    def drag_by_finger(self, panel, *points):
        touch = self.page.context.new_cdp_session(self.page)
        for i, (x, y) in enumerate(self.where(panel, *point) for point in points):
            kind = "touchMove" if i else "touchStart"
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def copy_link(self):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.press("Copy link")
        expect(self.player.get_by_role("button", name="Copied")).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()")
