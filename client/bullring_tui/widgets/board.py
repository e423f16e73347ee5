"""One board: its secret on top, and its turns below with the latest in view."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from bullring_rules.match import HIDDEN, Board
from bullring_rules.rules import Rules
from bullring_tui.widgets.rows import Rows, fit_rows, short_count

if TYPE_CHECKING:
    from bullring_solver.insight import Count

SPACED_FROM_ROWS = 11
TALL_FROM_ROWS = 26


@dataclass(frozen=True)
class Picture:
    """All that a board shows."""

    rules: Rules
    board: Board
    title: str
    secret: str
    """With "?" or "•" for each symbol that is not shown."""
    secret_remark: str
    is_over: bool
    typed: str = ""
    counts: "tuple[Count, ...]" = ()


class BoardView(Vertical):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._picture: Picture | None = None
        self._drawn: object = None
        self._secret, self._past, self._ahead = Static(classes="secret"), Static(), Static()
        self._turns = VerticalScroll(self._past, self._ahead, can_focus=False)

    def compose(self) -> ComposeResult:
        yield self._secret
        yield self._turns

    def show(self, picture: Picture) -> None:
        if picture != self._picture:
            self._picture = picture
            self._draw()

    def on_resize(self) -> None:
        self._draw()

    def scroll_turns(self, pages: int) -> None:
        self._turns.scroll_relative(y=pages * max(self._turns.size.height - 1, 1), animate=False)

    def _draw(self) -> None:
        picture, (width, height) = self._picture, self.content_size
        if picture is None or not width:
            return
        rows = fit_rows(picture.rules, width - 1, may_be_tall=height >= TALL_FROM_ROWS)
        turns, counts = picture.board.turns, picture.counts
        self.border_title = Content(picture.title)
        remark = Content.styled(picture.secret_remark, "$quiet")
        if counts and not rows.shows_counts and not picture.is_over:
            remark = Content.styled(short_count(counts[-1]), "$secondary")
        self._secret.update(rows.row(Content("   "), picture.secret, remark))

        is_cramped = height <= SPACED_FROM_ROWS
        self.set_class(is_cramped, "-cramped")
        space = height - rows.height - (not is_cramped)
        # A blank line keeps the pegs of two turns apart, for as long as all the turns fit that way.
        is_spaced = not rows.tiles.is_tall and space >= max(2 * len(turns) + 1, SPACED_FROM_ROWS)
        separator = Content("\n\n" if is_spaced else "\n")
        room = (space + is_spaced) // (rows.height + is_spaced) - len(turns)
        self._ahead.display = not picture.is_over
        self._ahead.styles.margin = (int(is_spaced and bool(turns)), 0, 0, 0)
        self._ahead.update(separator.join(_rows_ahead(picture, rows, room)))
        if self._drawn != (drawn := (rows, height, turns, counts)):
            self._drawn = drawn
            numbered = enumerate(zip_longest(turns, counts), 1)
            self._past.display = bool(turns)
            self._past.update(separator.join(rows.turn(number, *turn) for number, turn in numbered))
            self._turns.scroll_end(animate=False)


def _rows_ahead(picture: Picture, rows: Rows, room: int) -> list[Content]:
    board = picture.board
    if board.guess is None:
        current = rows.open_turn(board.round, picture.typed)
    elif board.guess == HIDDEN:
        current = rows.open_turn(board.round, "?" * picture.rules.length, "has guessed")
    else:
        current = rows.open_turn(board.round, board.guess, "no hint yet")
    last = min(board.round + room - 1, picture.rules.guess_limit)
    return [current, *map(rows.future_turn, range(board.round + 1, last + 1))]
