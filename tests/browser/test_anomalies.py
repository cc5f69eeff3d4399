import io

import pandas as pd
from playwright.sync_api import expect

from core.datasets import load
from tests.browser.user import User


def test_drag_the_threshold_then_rank_an_uploaded_table(page):
    user = User(page, "anomalies")
    expect(user.outcome).to_contain_text("recall 50%")
    user.drag("scores", (-5, 0), (-3.3, 0))
    expect(user.outcome).to_contain_text("Precision 100%, recall 100%")

    user.choose("Method", "Full Gaussian")
    user.upload("servers.csv", load("servers").to_csv(index=False))
    expect(user.player).to_contain_text("servers.csv: 400 rows")
    expect(user.open_tab("Strangest rows")).to_contain_text("reply time (ms) is")
    ranked = pd.read_csv(io.BytesIO(user.download("Download ranking")))
    assert list(ranked["state"][:13]) == ["faulty"] * 12 + ["working"]
