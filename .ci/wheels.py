"""Checks that Windows and macOS 13 can install qbank without a compiler."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

PLATFORMS = ("x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin")
PYTHONS = ("3.11", "3.14")
WHEELS_ONLY = ("--only-binary", ":all:")


def resolved(platform, python, *options):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"]
    command += ["--no-header", "--no-annotate", "--python-platform", platform]
    done = subprocess.run(
        [*command, "--python-version", python, *options],
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"},
        stdout=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        sys.exit(f"qbank does not install on {platform} with Python {python}.")
    return set(done.stdout.split())


def check(system):
    resolved(*system, *WHEELS_ONLY, "--constraints", "constraints.txt")
    # Plain pip takes the newest version, even if it has to compile it.
    if lacking := resolved(*system) - resolved(*system, *WHEELS_ONLY):
        sys.exit(f"No wheel for {system}: {', '.join(sorted(lacking))}. Cap it in pyproject.toml.")


systems = list(product(PLATFORMS, PYTHONS))
with ThreadPoolExecutor(len(systems)) as pool:
    list(pool.map(check, systems))
print("Every dependency has a wheel for Windows and macOS 13.")
