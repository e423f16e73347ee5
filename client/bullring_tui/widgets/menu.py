"""A list to choose from, by key or mouse. It draws only the rows in view, however many there are."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

Item = TypeVar("Item")


def strip_of(widget: Widget, line: Content, width: int) -> Strip:
    """One line of a widget that draws itself line by line."""
    line = line.truncate(width, pad=True)
    return Visual.to_strips(widget, line, width, 1, widget.visual_style, apply_selection=False)[0]


class Menu(ScrollView, Generic[Item], can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Choose", key_display="enter"),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("home", "move(-1_000_000_000)", show=False),
        Binding("end", "move(1_000_000_000)", show=False),
    ]

    class Chosen(Message):
        pass

    class Moved(Message):
        pass

    def __init__(self, label: Callable[[Item], Content | str], items: Sequence[Item] = ()) -> None:
        """A label that is a string is shown as it is, never as markup."""
        super().__init__()
        self._label, self._items, self._cursor = label, items, 0
        self.virtual_size = Size(0, len(items))

    @property
    def current(self) -> Item:
        return self._items[self._cursor]

    def show(self, items: Sequence[Item], cursor: int | None = None) -> None:
        self._items, self.virtual_size = items, Size(0, len(items))
        self._point_at(self._cursor if cursor is None else cursor)
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._items)

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        if index >= len(self._items):
            return Strip.blank(width, self.rich_style)
        is_current = index == self._cursor
        line = Content.assemble(("▸ " if is_current else "  ", "$primary"), self._label(self._items[index]))
        line = line.truncate(width, ellipsis=True, pad=True)
        if is_current:
            line = line.stylize_before("bold on $panel")
        return strip_of(self, line, width)

    def _point_at(self, index: int) -> None:
        self._cursor = max(min(index, len(self._items) - 1), 0)
        self.scroll_to_region(Region(0, self._cursor, 1, 1), animate=False)
        self.refresh()
        self.post_message(self.Moved())

    def action_move(self, rows: int) -> None:
        self._point_at(self._cursor + rows)

    def action_choose(self) -> None:
        if self._items:
            self.post_message(self.Chosen())

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and (index := at.y + self.scroll_offset.y) < len(self._items):
            self._point_at(index)
            self.action_choose()
