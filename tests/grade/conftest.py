import pytest
from marking_support import BLUEPRINT, QUESTIONS, Run


@pytest.fixture
def build(qbank, write_bank):
    """Builds an exam in out/, and returns the bank's folder."""

    def run(questions=QUESTIONS, blueprint=BLUEPRINT, *more, settings="id: test"):
        root = write_bank(questions, settings, {"exams/final.yaml": blueprint})
        built = qbank("build-exam", "final", "--seed", 1, "--no-pdf", "-o", "out", *more)
        assert built.code == 0, built.err
        return root

    return run


@pytest.fixture
def mark(qbank):
    return lambda *arguments: Run(qbank, *arguments)
