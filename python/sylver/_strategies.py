"""How to win."""

import json
from dataclasses import dataclass
from typing import Any

from . import _core
from ._core import Position
from ._families import Linear
from ._results import Outcome


@dataclass(frozen=True)
class Rule:
    """Each move n from `start` on that has this residue is answered by `answer`."""

    residue: int
    modulus: int
    start: int
    answer: Linear


@dataclass(frozen=True)
class Reply:
    """A move of the loser, and the winner's answer. That is None where a theorem names none."""

    move: int
    answer: int | None
    reaches: Position | None
    """The P-position after both."""
    replies: "list[Reply] | None"
    """Those in that position, and its rules. Both are None beyond the depth."""
    rules: list[Rule] | None


def _rules_in(fields: dict[str, Any]) -> list[Rule]:
    return [Rule(rule["residue"], rule["modulus"], rule["from"], Linear(**rule["answer"]))
            for rule in fields.get("rules", [])]


def _replies_in(fields: dict[str, Any]) -> list[Reply]:
    return [Reply(each["move"], each["answer"], Position(each["reaches"]) if "reaches" in each else None,
                  _replies_in(each) if "replies" in each else None,
                  _rules_in(each) if "replies" in each else None) for each in fields["replies"]]


class Strategy:
    """The winner's answer to every move. Printing it lists them, and in a notebook its moves can be opened.

    In an N-position the winner begins with `winning_move`, and `replies` and `rules` are for the position
    after it. The move 1 loses at once, and is left out.
    """

    def __init__(self, found: _core.Strategy) -> None:
        fields = json.loads(found.formatted("json"))
        self._found = found
        self.position = Position(fields["position"])
        self.outcome: Outcome = fields["outcome"]
        self.depth: int = fields["depth"]
        self.winning_move: int | None = fields.get("winning_move")
        self.replies = _replies_in(fields)
        self.rules = _rules_in(fields)

    def export(self, format: str = "text") -> str:
        """Return it as text, json, latex, dot or html."""
        return self._found.formatted(format)

    def __str__(self) -> str:
        return self.export().rstrip()

    def __repr__(self) -> str:
        return f"<Strategy for {self.position}, which is {self.outcome}, to depth {self.depth}>"

    def _repr_html_(self) -> str:
        # The page's style applies only within its <main>.
        page = self.export("html")
        style = page[page.index("<style>"):page.index("</head>")]
        return style + page[page.index("<main"):page.index("</body>")]
