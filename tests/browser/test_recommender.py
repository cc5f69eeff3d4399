from playwright.sync_api import expect

from tests.browser.user import User


def test_rating_a_film_then_uploading_a_survey(page):
    user = User(page, "recommender")
    expect(user.outcome).to_contain_text("Top pick for you: Superhero film")
    user.drag("matrix", (0, 11))
    page.get_by_role("dialog").get_by_role("textbox").fill("5")
    page.keyboard.press("Enter")
    expect(user.outcome).to_contain_text("Top pick for you: Pirate comedy")
    expect(user.open_tab("Top picks for you")).to_contain_text("You gave")

    user.upload("survey.csv", "Name,Pizza,Curry,Sushi\nP,5,,1\nQ,4,3,\nR,1,4,5")
    expect(user.player).to_contain_text("7 ratings of 3 items by 3 users")
    assert b"P,Curry," in user.download("Predictions (CSV)")
