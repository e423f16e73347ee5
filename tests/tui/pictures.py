"""Draws scenes of the real app as SVG: `python -m tests.tui.pictures FOLDER [SCENE...]`."""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

from tests.tui.scenes import SCENES, show


async def draw(name, folder):
    with tempfile.TemporaryDirectory() as home:
        os.environ["BULLRING_HOME"] = home
        async with show(name) as stage:
            picture = stage.app.export_screenshot(title="bullring", simplify=True)
    # As exported, a picture fetches its font from the web.
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
    picture = picture.replace(
        "Fira Code, monospace", "Fira Code, DejaVu Sans Mono, Menlo, Consolas, monospace"
    )
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (folder / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[2:] or SCENES:
        asyncio.run(draw(name, folder))
