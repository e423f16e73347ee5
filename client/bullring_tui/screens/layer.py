"""A screen that opens others and closes itself only while it is on top.

Keys that arrive together all go to the screen that was on top when they came. Without this, two Escapes
would open two dialogs, or close a screen and then the one beneath it.
"""

from typing import Any, TypeVar

from textual.screen import ModalScreen, Screen

Result = TypeVar("Result")
Answer = TypeVar("Answer")


class Layer(Screen[Result | None]):
    def open(self, screen: Screen[Any]) -> None:
        if self.is_active:
            self.app.push_screen(screen)

    async def ask(self, screen: Screen[Answer | None]) -> Answer | None:
        """For a worker: show `screen`, and wait for its answer."""
        return await self.app.push_screen_wait(screen) if self.is_active else None

    def leave(self, result: Result | None = None) -> None:
        if self.is_active:
            self.dismiss(result)

    def action_back(self) -> None:
        self.leave()


class Overlay(ModalScreen[Result | None], Layer[Result]):
    """A layer that dims the one beneath. Textual takes a screen's styles from its first base class."""
