"""Set up the course and open it: `python run.py`. Or set it up and test: `python run.py test`.

Any other arguments go to JupyterLab or to pytest.
"""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PYTHON = ENV / ("Scripts/python.exe" if WINDOWS else "bin/python")


def python(*arguments: str) -> int:
    with subprocess.Popen([PYTHON, "-m", *arguments], cwd=ROOT) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # it got the Ctrl-C too, and JupyterLab asks before it stops
                pass


if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("This course needs Python 3.11 or newer, but this is " + sys.version.split()[0])

testing = sys.argv[1:2] == ["test"]
# Each list of packages leaves a stamp once it is installed, so that it is installed only once.
for name in ["requirements.txt", "requirements-test.txt"][: 1 + testing]:
    stamp, wanted = ENV / f"installed-{name}", bytes(ROOT) + (ROOT / name).read_bytes()
    if not (PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted):
        print(f"Installing {name} into .venv. This happens once, and may take a few minutes.")
        venv.create(ENV, with_pip=True, symlinks=not WINDOWS, clear=not PYTHON.exists())
        if python("pip", "install", "--disable-pip-version-check", "-r", name):
            sys.exit("The install failed. See above, and docs/troubleshooting.md.")
        stamp.write_bytes(wanted)

if testing:
    sys.exit(python("pytest", *sys.argv[2:]))
lesson = "--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb"
sys.exit(python("jupyterlab", lesson, *sys.argv[1:]))
