"""Installs a CPU build of torch where one can be had. Otherwise it leaves the choice to the project's own install."""

import re
import subprocess
import sys
from importlib.util import find_spec

PIP = [sys.executable, "-m", "pip"]


def offered_cpu_build() -> str | None:
    """The newest "+cpu" version among pip's configured sources, which pip itself would pass over for a newer one."""
    listing = subprocess.run([*PIP, "index", "versions", "torch"], capture_output=True, text=True).stdout
    found = re.search(r"\d[\d.]*\+cpu", listing)
    return found[0] if found else None


def install(*arguments: str) -> bool:
    return subprocess.run([*PIP, "install", "--quiet", *arguments]).returncode == 0


def main(cpu_index: str) -> None:
    # On macOS and Windows, PyPI's build is already the CPU one.
    if find_spec("torch") or sys.platform != "linux":
        return
    print("Installing torch (about 200 MB)...", flush=True)
    version = offered_cpu_build()
    if not (version and install(f"torch=={version}")) and not install(
        "torch", "--retries=1", f"--index-url={cpu_index}"
    ):
        print("No CPU build of torch could be had; the default build, of several GB, will be installed.")


if __name__ == "__main__":
    main(sys.argv[1])
