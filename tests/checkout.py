"""What builds.py and installs.py share: copies of the checkout, and commands that must succeed."""

import os
import shutil
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]


def run(*command, cwd=None, **variables):
    environment = {**os.environ, **variables}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def copy_checkout(folder):
    """The checkout's files as they are now, without anything that has been built."""
    listed = run("git", "ls-files", "-co", "--exclude-standard", cwd=CHECKOUT).stdout.splitlines()
    for name in listed:
        if (CHECKOUT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    return folder
