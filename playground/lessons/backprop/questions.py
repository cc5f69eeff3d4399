"""Questions on backpropagation: the next δ, or the next new weight."""

from dataclasses import replace

from numpy.random import Generator

from core.network.round_steps import SLOPES, Change, Delta, Working
from core.network.rounds import Round
from core.notation import num
from playground.lessons.backprop.diagram import Diagram
from playground.lessons.backprop.scene import gradients
from playground.lessons.backprop.settings import Settings, flat
from playground.lessons.backprop.work import Work
from playground.lessons.kit.questions import Blank, Mistake, Paper, Question, Quiz
from playground.player.scene import Changes, Table

DIGITS = 5
_FUNCTIONS = [
    ("relu", "linear"),
    ("relu", "sigmoid"),
    ("sigmoid", "linear"),
    ("sigmoid", "sigmoid"),
]
"""The hidden neurons' activation and the outputs', in invented problems."""
_SIGN = "The gradient's sign"
_SLOPE = "No slope"
_UPDATED = "Updated weights"
_OLD_WEIGHTS = "Every δ in a round comes from the old weights, which change only afterwards."


def ask(work: Work, settings: Settings, step: int) -> Question | None:
    for t in range(step + 1, len(work.run) if work.rule.detailed else 0):
        if isinstance(found := work.run[t], Delta | Change):
            return _about_delta(found, t) if isinstance(found, Delta) else _about_weight(found, t)
    return None


def _about_delta(step: Delta, t: int) -> Question:
    now, j, wiring = step.now, step.neuron, step.now.rule.wiring
    name, links = wiring.names[j], wiring.out_of(j)
    given = [f"a({name}) = {num(now.a[j], DIGITS)}, and its activation is {_function(now, j)}"]
    given += [
        f"{link.name} = {num(now.before.w[link.place], DIGITS)} leads to "
        f"{wiring.names[link.target]}, whose δ is {num(now.delta[link.target], DIGITS)}"
        for link in links
    ] or [f"Its target is t = {num(now.target(j), DIGITS)}, and E = Σ(a − t)²/2"]
    sign = (
        "Here δ is ∂E/∂z, so it starts from a − t, not t − a, and keeps its sign on the way back."
    )
    wrong = [
        (_SIGN, -step.delta, sign),
        (_SLOPE, now.blame(j), _slope_advice(now, j)),
        (_UPDATED, now.blame(j, now.after) * now.slope(j), _OLD_WEIGHTS),
    ]
    if len(links) > 1:
        first = now.before.w[links[0].place] * now.delta[links[0].target] * now.slope(j)
        wrong.append(("One path only", first, f"Add w × δ for every neuron that {name} feeds."))
    return _question(
        step, t, f"What is δ = ∂E/∂z for {name}?", f"δ({name})", step.delta, given, wrong
    )


def _about_weight(step: Change, t: int) -> Question:
    now, link, names = step.now, step.link, step.now.rule.wiring.names
    j, old, signal, rate = link.target, now.before.w[link.place], now.signal(link), now.rule.rate
    given = [
        f"{link.name} = {num(old, DIGITS)}, and α = {num(rate)}",
        f"δ({names[j]}) = ∂E/∂z = {num(now.delta[j], DIGITS)}",
    ]
    if link.source is not None:
        given.append(f"It comes from {names[link.source]}, whose value is {num(signal, DIGITS)}")
    wrong = [
        (_SIGN, old + rate * step.gradient, "The gradient points uphill, so subtract it."),
        (_SLOPE, old - rate * now.blame(j) * signal, _slope_advice(now, j)),
        (_UPDATED, old - rate * now.blame(j, now.after) * now.slope(j) * signal, _OLD_WEIGHTS),
        ("No learning rate", old - step.gradient, "Multiply the gradient by α first."),
        ("No input", old - rate * now.delta[j], "∂E/∂w is δ times the value that w carries."),
    ]
    prompt = f"What is {link.name} after its update?"
    return _question(step, t, prompt, f"New {link.name}", step.weight, given, wrong)


def _question(
    step: Working,
    t: int,
    prompt: str,
    blank: str,
    answer: float,
    given: list[str],
    wrong: list[tuple[str, float, str]],
) -> Question:
    mistakes = [
        Mistake(name, [float(value)], advice)
        for name, value, advice in wrong
        if abs(value - answer) > 1e-9
    ]
    return Question(
        t - 1,
        t,
        prompt,
        [Blank(blank)],
        [[float(answer)]],
        given=given,
        mistakes=mistakes,
        working=step.written(DIGITS).formula,
    )


def _function(now: Round, neuron: int) -> str:
    return now.rule.wiring.function(neuron).replace("relu", "ReLU")


def _slope_advice(now: Round, neuron: int) -> str:
    slope = SLOPES[now.rule.wiring.function(neuron)]
    return f"The chain rule also passes through the activation, so δ includes its slope: {slope}."


def invent(rng: Generator) -> Changes:
    """The first hidden neuron is always on, and the second is never at a ReLU's corner."""
    outputs, inputs = int(rng.integers(1, 3)), rng.permutation([1, 2])
    activation, output = map(str, rng.choice(_FUNCTIONS))
    weights = rng.choice([-1, -0.5, -0.2, 0.2, 0.4, 0.5, 1], 4 + 2 * outputs)
    weights[:2], biases = abs(weights[:2]), rng.choice([0, 0.5], 2 + outputs)
    if abs(weights[2:4] @ inputs + biases[1]) < 0.01:
        biases[1] += 0.5
    return {
        "layers": (2, 2, outputs),
        "activation": activation,
        "output": output,
        "rate": float(rng.choice([0.1, 0.2, 0.5])),
        "weights": flat(weights),
        "biases": flat(biases),
        "inputs": flat(inputs),
        "targets": flat(rng.choice([0, 1] if output == "sigmoid" else [-2, -1, 2, 3], outputs)),
        "rounds": 1,
        "goal": 0,
    }


def paper(work: Work, settings: Settings) -> Paper:
    start, wiring = work.step(0), work.rule.wiring
    steps = [work.step(t) for t in range(1, len(work.run))]
    hidden, output = (_function(start.now, j) for j in (wiring.forwards[0], wiring.forwards[-1]))
    diagram = Diagram(work.rule, DIGITS)
    blank, done = (_without_check(gradients(step, 4)) for step in (start, steps[-1]))
    neurons = [[wiring.names[j], "", "", ""] for j in wiring.forwards]
    return Paper(
        [
            f"The hidden neurons' activation is {hidden}, and the outputs' is {output}. The error "
            "is E = Σ(a − t)²/2, and δ = ∂E/∂z.",
            "Find each neuron's sum z and value a, then E, then each δ. Update every weight once, "
            f"with learning rate α = {num(settings.rate)}. The biases stay as they are.",
        ],
        picture=replace(diagram.panel(), over=diagram.layers(start)),
        tables=[Table("neurons", "Neurons", ("Neuron", "z", "a", "δ"), neurons), blank],
        working=[line for step in steps for line in step.written(4).formula],
        working_tables=[done],
    )


def _without_check(table: Table) -> Table:
    """Nobody finds a numerical gradient by hand."""
    columns, *rows = ([*row[:3], *row[4:]] for row in (table.columns, *table.rows))
    return replace(table, columns=columns, rows=rows)


def _has_relu_off(work: Work) -> bool:
    now = work.step(0).now
    return any(now.slope(j) == 0 for j in work.rule.wiring.forwards)


QUIZ = Quiz(
    ask=ask,
    invent=invent,
    paper=paper,
    features={
        "sigmoid neurons": lambda work: "sigmoid" in work.rule.wiring.layout.functions,
        "a ReLU that is off": _has_relu_off,
        "two outputs": lambda work: work.rule.wiring.layout.sizes[-1] == 2,
    },
)
