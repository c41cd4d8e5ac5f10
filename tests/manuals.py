"""Taking the files and the commands out of a page of the docs."""

import re
import shlex
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def write_files(text, folder):
    """A block that comes straight after a path is that file."""
    for path, body in re.findall(r"^`(\S+/\S+)`\n\n```\w+\n(.*?)^```", text, re.M | re.S):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(body, encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def follow(lines, run, id="ID"):
    """Run each command, and look for the lines that the page shows after it. Gives the id."""
    printed, ids = "", {"ID": id}
    for line in lines:
        if line.startswith("$ hongo "):
            printed = run(*(ids.get(word, word) for word in shlex.split(line)[2:])).out
            if started := re.match(r"Started .* as (\w+)\.", printed):
                ids["ID"] = started[1]
            if opened := re.search(r"is on the table: hongo show (\w+)", printed):
                ids["BATTLE"] = opened[1]
        else:
            assert line in printed, printed
    return ids["ID"]
