"""Papers need no more TeX than the manual tells Debian's users to install."""

import re
import subprocess

import pytest

from qbank import build_exam, load_bank

# The last three come with the first two.
PACKAGES = {"texlive-latex-base", "lmodern", "texlive-base", "texlive-binaries", "tex-common"}


@pytest.mark.needs("pdflatex", "dpkg")
def test_papers_read_only_the_basic_packages(every_type_root, tmp_path):
    build_exam(load_bank(every_type_root), "all", engine="latex", output=tmp_path)
    read = set()
    for stem in ("exam-01", "solutions-01"):
        command = ["pdflatex", "-halt-on-error", "-recorder", "-jobname=alone", f"{stem}.tex"]
        subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
        record = (tmp_path / "alone.fls").read_text("utf-8")
        read |= set(re.findall(r"^INPUT (/usr/share/.*)", record, re.M))
    read = {path for path in read if not path.endswith("/texfonts.map")}  # Read only if it exists.
    owners = subprocess.run(["dpkg", "--search", *read], capture_output=True, text=True).stdout
    found = dict(line.split(": ")[::-1] for line in owners.splitlines())
    assert "lmodern" in found.values()
    assert {path: owner for path, owner in found.items() if owner not in PACKAGES} == {}
