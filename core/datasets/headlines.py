"""Made-up news headlines, for clustering text."""

from dataclasses import replace

from core.datasets.kinds import DataSet, typed

TOPICS = {
    "football": (
        "Late goal wins the cup final",
        "Striker scores twice as team tops the league",
        "Coach praises young team after cup win",
        "Fans cheer as striker scores winning goal",
        "League match ends without a goal",
        "Injured striker will miss the cup match",
        "New coach promises fans a better team",
        "Keeper saves penalty in league match",
        "Team loses cup final to a late penalty",
        "Fans queue overnight for cup match tickets",
        "Coach blames keeper for own goal",
        "Bottom team wins first league match",
        "Penalty goal keeps team in the league",
        "Young striker joins league leaders",
        "Heavy rain and wind stop the match",
    ),
    "weather": (
        "Storm brings heavy rain to the coast",
        "Flood warning as rain swells the river",
        "Strong wind and snow close mountain roads",
        "Forecast says more rain and wind this weekend",
        "Storm warning issued for the north coast",
        "River flood closes roads after storm",
        "Heavy snow forecast for the north",
        "Ice warning on roads after night of snow",
        "Storm wind tears roofs from coast homes",
        "Homes flood after a week of heavy rain",
        "Weekend forecast promises sun after the storm",
        "Strong wind warning shuts river bridge",
        "Rain turns to snow and ice in the north",
        "Coast prepares for flood as storm nears",
        "Forecast of heavy rain brings new warning",
    ),
    "space": (
        "Rocket launch carries crew to space station",
        "Telescope finds planet in orbit round distant star",
        "Moon mission ready for rocket launch",
        "Astronauts repair space telescope in orbit",
        "Probe reaches orbit of the red planet",
        "Space station crew grows lettuce in orbit",
        "New rocket will take astronauts to the Moon",
        "Space probe sends pictures of distant planet",
        "Moon probe finds ice on first mission",
        "Astronauts end long space station mission",
        "Space telescope pictures a dying star",
        "Rocket puts Moon probe into orbit",
        "Crew named for next space mission",
        "Launch of planet mission is a success",
        "Storm delays rocket launch",
    ),
    "money": (
        "Food prices rise again in the shops",
        "Bank raises interest rates to slow prices",
        "Wages rise more slowly than prices",
        "Shops cut prices as sales fall",
        "Bank profits rise with interest rates",
        "House prices fall as rates climb",
        "Workers ask for higher wages as food prices climb",
        "Bank may cut rates as jobs go",
        "Shops report record sales and profits",
        "Factory jobs and wages rise for workers",
        "Higher interest rates hit house sales",
        "Fuel prices hit profits at small shops",
        "Bank warns that prices will rise",
        "Profits fall and bank cuts jobs",
        "Fans angry at rise in ticket prices",
    ),
}

_DEALT = [
    row for turn in zip(*TOPICS.values(), strict=True) for row in zip(turn, TOPICS, strict=True)
]
_HEADLINES = typed(
    "Made-up headlines",
    "Made-up headlines, written for this lesson. None of them is real news.",
    {"headline": [text for text, _ in _DEALT], "topic": [topic for _, topic in _DEALT]},
    target="topic",
)

SETS: dict[str, DataSet] = {"headlines": replace(_HEADLINES, features=())}
