"""The line of keys that work just now. Each can be clicked."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

_LAST = ("help", "leave", "back")
"""Actions that every screen has stand at the end."""


class KeyBar(Static):
    """Unlike Textual's footer, which scrolls out of sight, this gives way and then wraps."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._list())

    def on_resize(self) -> None:
        self._list()

    def _list(self) -> None:
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active.binding)
        bindings = sorted(by_action.values(), key=lambda binding: binding.action.startswith(_LAST))
        keys = {binding: self._key(binding) for binding in bindings}
        line = Content("  ").join(keys.values())
        if line.cell_length > self.size.width:
            line = Content(" ").join(key for binding, key in keys.items() if binding.action != "leave")
        if line.plain != str(self.content):
            self.update(line)

    def _key(self, binding: Binding) -> Content:
        words = f" {binding.description}".replace(" ", "\N{NO-BREAK SPACE}")
        key = Content.assemble((self.app.get_key_display(binding), "bold $primary"), words)
        return key.stylize(Style.from_meta({"key": binding.key}))

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
