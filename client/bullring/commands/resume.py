"""`bullring resume`: the latest unfinished game."""

import click

from bullring.commands.room_flags import plain_flag


@click.command()
@plain_flag
def resume(plain: bool) -> None:
    """Take up your latest unfinished game.

    \b
    Example:
      bullring resume --plain
    """
    from bullring import launch

    launch.resume(plain=plain)
