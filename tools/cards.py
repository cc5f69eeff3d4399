"""Redraws the pictures on the home page's cards from the lessons themselves.

python -m tools.cards ADDRESS PANEL [ADDRESS PANEL ...]

ADDRESS is a link without its host, such as "network?data=spiral&step=400", and PANEL is the key of
the panel to show, or "" for the whole board.
"""

import io
import sys

from PIL import Image, ImageOps

from playground.shell.routes import PICTURES
from tests import harness
from tests.browser.user import User

SIZE = (480, 300)
PLOT_AREA = """(figure) => {
  const { xaxis: x, yaxis: y } = figure._fullLayout;
  const { left, top } = figure.getBoundingClientRect();
  return { x: left + x._offset, y: top + y._offset, width: x._length, height: y._length };
}"""


def main(arguments):
    with harness.serve() as site, harness.chromium() as browser:
        for address, panel in zip(arguments[::2], arguments[1::2], strict=True):
            page = browser.new_page(viewport={"width": 1366, "height": 768}, device_scale_factor=2)
            user = User(page, f"{site}/{address}")
            page.wait_for_timeout(2000)
            figure = page.locator(f'[data-panel="{panel}"] .w-figure')
            area = figure.evaluate(PLOT_AREA) if panel else user.board.bounding_box()
            shot = Image.open(io.BytesIO(page.screenshot(clip=area)))
            slug = address.partition("?")[0]
            ImageOps.fit(shot, SIZE, Image.Resampling.LANCZOS).save(
                PICTURES / f"{slug}.webp", quality=85
            )


if __name__ == "__main__":
    main(sys.argv[1:])
