"""A learning rate that the page can choose."""

from playground.lessons.kit.kinds import Number

AUTO = 0.0


class Rate(Number):
    """A slider whose first stop, "auto", stands for `AUTO`."""

    def parse(self, text: str) -> float:
        return AUTO if text == "auto" else super().parse(text)

    def format(self, value: float) -> str:
        return "auto" if value == AUTO else super().format(value)


def rates(*stops: float) -> Rate:
    return Rate(0, stops[-1], stops=(AUTO, *stops))
