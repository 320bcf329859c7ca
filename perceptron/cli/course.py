"""The three files of NTU's homework 1: recognising them, and fetching them when asked."""

import hashlib
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron._inputs import Floats
from perceptron.files import load

DIGESTS = {
    "hw1_15_train.dat": "cc7dca47c19cd1d4986881ad904756d9fb0244da62ef558fbb4ec054756e80fb",
    "hw1_18_train.dat": "f17302da8fac4a28ae693790f3a36cf1c6840ac15cd90614aca8a75c3197e4bb",
    "hw1_18_test.dat": "b6fed3e438afdbec6198c9fab6c80ff27ea16b8668f2395892937f0d576ab1e3",
}
ADDRESSES = (
    "https://www.csie.ntu.edu.tw/~htlin/mooc/datasets/mlfound_math/",
    "https://d396qusza40orc.cloudfront.net/ntumlone%2Fhw1%2F",
)
TIMEOUT = 15.0  # seconds


def digest(X: Floats, y: NDArray[Any]) -> str:
    """A fingerprint of the values, since copies of the files differ in white space."""
    labels = " ".join(map(str, y.tolist())).encode()
    return hashlib.sha256(np.asarray(X, "<f8").tobytes() + labels).hexdigest()


def download(folder: Path) -> None:
    """Fetch the files that are missing. A file that is there is never replaced."""
    for name in DIGESTS:
        if (folder / name).exists() and not _is_genuine(folder / name):
            raise ValueError(f"{folder / name} is not the course's file; move it away to download")
    folder.mkdir(parents=True, exist_ok=True)
    for name in DIGESTS:
        if not (folder / name).exists():
            # Copied, since on Windows a moved file keeps a temporary folder's owner-only rights.
            with TemporaryDirectory() as scratch:
                shutil.copyfile(_fetch(Path(scratch, name)), folder / name)


def _fetch(path: Path) -> Path:
    from http.client import HTTPException  # slow to import, and seldom needed
    from urllib.error import HTTPError
    from urllib.request import urlopen

    failures = []
    for address in ADDRESSES:
        try:
            with urlopen(address + path.name, timeout=TIMEOUT) as response:
                path.write_bytes(response.read(2**20))
            if _is_genuine(path):
                return path
            failures.append(f"{address}{path.name}: not the course's values")
        except (OSError, HTTPException) as error:
            failures.append(f"{address}{path.name}: {error}")
            if isinstance(error, HTTPError):
                error.close()  # it is also the response, and holds the connection
    raise OSError(f"could not download {path.name} ({'; '.join(failures)})")


def _is_genuine(path: Path) -> bool:
    try:
        return digest(*load(path)) == DIGESTS[path.name]
    except ValueError:
        return False
