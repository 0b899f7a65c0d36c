"""The libraries of the scoring program: the versions installed here, built for the platform's image."""

import subprocess
import sys
import zipfile
from collections.abc import Iterable
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from normalizer.errors import UsageError
from normalizer.messages import tr

IMAGE = "codalab/codalab-legacy:py312"
PYTHON = "3.12"
# The image is Debian 12, with glibc 2.36. pip takes no tag but those listed, and prefers the first.
_PLATFORMS = ["manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(17, 37))]
_IMAGE_MARKERS = {
    "extra": "",
    "os_name": "posix",
    "sys_platform": "linux",
    "platform_system": "Linux",
    "platform_machine": "x86_64",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
}
# Only the command of num2words uses docopt, which has no wheel. Of rich, scoring uses only the width of text.
_UNUSED = {"docopt", "markdown-it-py", "pygments"}


def installed_versions(libraries: Iterable[str]) -> dict[str, str]:
    """Of the libraries and of all that they require on the image."""
    versions: dict[str, str] = {}
    wanted = list(libraries)
    while wanted:
        distribution = metadata.distribution(wanted.pop())
        if distribution.name not in versions and distribution.name.lower() not in _UNUSED:
            versions[distribution.name] = distribution.version
            required = map(Requirement, distribution.requires or ())
            wanted += (each.name for each in required if not each.marker or each.marker.evaluate(_IMAGE_MARKERS))
    return versions


def unpacked_wheels(versions: dict[str, str]) -> dict[str, bytes]:
    """Every file of each wheel, and so its licence too."""
    if find_spec("pip") is None:
        raise UsageError(
            tr(
                "bundling fetches the scoring program's libraries with pip, and this environment has none; "
                "add it with `{python} -m ensurepip` or `uv pip install pip`",
                python=sys.executable,
            )
        )
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-P", "-m", "pip", "download", "--quiet", "--dest", folder]
        command += ["--no-deps", "--only-binary=:all:", "--implementation=cp", f"--python-version={PYTHON}"]
        command += [f"--platform={platform}" for platform in _PLATFORMS]
        command += [f"{name}=={version}" for name, version in versions.items()]
        pip = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace", check=False)
        if pip.returncode:
            cause = "\n".join(pip.stderr.splitlines()[-5:])
            raise UsageError(
                tr("pip could not fetch the scoring program's libraries, so nothing was written:\n{cause}", cause=cause)
            )
        files: dict[str, bytes] = {}
        for path in sorted(Path(folder).iterdir()):
            with zipfile.ZipFile(path) as wheel:
                files |= {name: wheel.read(name) for name in wheel.namelist() if not name.endswith("/")}
        return files
