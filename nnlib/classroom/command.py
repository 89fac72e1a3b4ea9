"""The `nnlib` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from . import links

PACKAGE = Path(__file__).parents[1]


def lessons() -> list[Path]:
    """The notebooks: inside the package when it came as a wheel, and beside it in a checkout."""
    folder = PACKAGE / "notebooks"
    folder = folder if folder.is_dir() else PACKAGE.parent / "notebooks"
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def write_new(path: Path, content: bytes) -> str:
    """Write a file unless something has its name, and say which happened."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        same = path.is_file() and path.read_bytes() == content
        if same:
            return f"Kept {path}: unchanged"
        return f"Kept {path}: yours differs; rename it for a new one"
    try:
        with file:
            file.write(content)
    except BaseException:  # or half a lesson would be kept for ever as the learner's own work
        path.unlink()
        raise
    return f"Wrote {path}"


def start(options: argparse.Namespace) -> None:
    folder = options.folder.expanduser()
    for lesson in [*lessons(), lessons()[0].with_name("glossary.md")]:
        print(write_new(folder / lesson.name, lesson.read_bytes()), flush=True)
    if not options.copy_only:
        from jupyterlab.labapp import main as jupyterlab

        first = f"--LabApp.default_url=/lab/tree/{lessons()[0].name}"
        jupyterlab([f"--ServerApp.root_dir={folder.resolve()}", first, *options.jupyter])


def print_links(options: argparse.Namespace) -> None:
    print(links.listing(options.repository, options.ref, [lesson.name for lesson in lessons()]))


def worksheet(options: argparse.Namespace) -> None:
    from .worksheets import pages

    for suffix, page in zip(("", "-key"), pages(options.topic, options.seed), strict=True):
        path = options.folder.expanduser() / f"{options.topic}-{options.seed}{suffix}.html"
        print(write_new(path, page.encode()))


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="nnlib", description="A course on neural networks.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser(
        "start",
        help="copy the lessons to a folder and open JupyterLab",
        epilog="Nothing is ever overwritten. Options after -- go to JupyterLab.",
    )
    command.add_argument("folder", nargs="?", type=Path, default=Path("nnlib-lessons"))
    command.add_argument("--copy-only", action="store_true", help="stop after the copy")
    command.set_defaults(run=start)

    command = commands.add_parser("links", help="print a Binder link and badge for each lesson")
    command.add_argument("repository", nargs="?", help="a URL or OWNER/NAME; default: git's remote")
    command.add_argument("--ref", help="a branch, tag or commit")
    command.set_defaults(run=print_links)

    command = commands.add_parser("worksheet", help="write a pencil worksheet and its key")
    command.add_argument("topic", choices=["perceptron", "forward", "descent", "backprop"])
    command.add_argument("--seed", type=int, default=0, help="picks the numbers")
    command.add_argument("--folder", type=Path, default=Path(), help="where to write the two files")
    command.set_defaults(run=worksheet)
    return top


def main(arguments: Sequence[str] | None = None) -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    words = list(sys.argv[1:] if arguments is None else arguments)
    cut = words.index("--") if "--" in words else len(words)
    options = parser().parse_args(words[:cut], argparse.Namespace(jupyter=words[cut + 1 :]))
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        sys.exit(f"nnlib: {error}")
