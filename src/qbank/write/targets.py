"""Every target of `export`. The API applies these rules for every caller."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Target:
    module: str
    """Has `export(job: ExportJob) -> Export`."""
    suffix: str
    """How the name of its file ends."""
    signature: bytes
    """Stands near the start or the end of each file that qbank writes, and in no other.

    A zip has it as its comment: see `archive.zipped`.
    """
    for_students: bool
    """They get the file with its answers, so it never holds a secret question or exam numbers."""
    instances: int
    """Copies of a question with `vars`, unless told otherwise."""
    shuffle_seed: str
    """Keeps its orders the same from release to release, and unlike those of other targets."""
    holds_exams: bool = False
    """From an exam or a blueprint it keeps the answers back, and is then not `for_students`."""
    every_variant: bool = False
    """Without `variant` it takes all those of an exam, and not just the first."""
    adds_up: bool = False
    """It adds up all questions, so a section with `choose` or `bonus` is marked differently."""
    as_written: bool = False
    """Every option is shown, in the file's order."""
    differences: str | None = None
    """A module with `differences(copies, job) -> Iterable[Finding]`: what it marks otherwise."""
    options: frozenset[str] = frozenset()
    """The options of `export` that only some targets take."""


TARGETS = {
    "moodle": Target(
        module="qbank.write.moodle.export",
        suffix="moodle.xml",
        signature=b'<quiz>\n<question type="category"><category><text><![CDATA[$course$/top/',
        for_students=False,
        instances=10,
        shuffle_seed="moodle",
        adds_up=True,
        differences="qbank.write.moodle.differences",
    ),
    "moodle-quiz": Target(
        module="qbank.write.moodle.quiz.export",
        suffix="moodle-quiz.mbz",
        signature=b"qbank moodle-quiz",
        for_students=True,
        instances=10,
        shuffle_seed="moodle-quiz",
        holds_exams=True,
        every_variant=True,
        adds_up=True,
        differences="qbank.write.moodle.quiz.export",
        options=frozenset({"blueprint"}),
    ),
    "canvas": Target(
        module="qbank.write.canvas.export",
        suffix="canvas.zip",
        signature=b"qbank export canvas",
        for_students=False,
        instances=10,
        shuffle_seed="canvas",
        adds_up=True,
        differences="qbank.write.canvas.differences",
    ),
    "qti": Target(
        module="qbank.write.qti.export",
        suffix="qti.zip",
        signature=b"qbank export qti",
        for_students=False,
        instances=10,
        shuffle_seed="qti",
        differences="qbank.write.qti.differences",
    ),
    "docx": Target(
        module="qbank.write.word.export",
        suffix="word.docx",
        signature=b"qbank export docx",
        for_students=False,
        instances=1,
        shuffle_seed="catalogue",
        as_written=True,
        options=frozenset({"solutions"}),
    ),
    "anki": Target(
        module="qbank.write.anki.export",
        suffix="anki.csv",
        signature=b"#tags column:3\n#if matches:update current\n#notetype:Alap\n",
        for_students=True,
        instances=3,
        shuffle_seed="anki",
    ),
    "html": Target(
        module="qbank.write.html.export",
        suffix="practice.html",
        signature=b"font-src data:; connect-src 'none'; base-uri 'none'; form-action 'none'",
        for_students=True,
        instances=3,
        shuffle_seed="page",
        options=frozenset({"hold_marks"}),
    ),
    "pdf": Target(
        module="qbank.pdf.catalogue",
        suffix="catalogue.pdf",
        signature=b"\n%qbank catalogue\n",
        for_students=True,
        instances=1,
        shuffle_seed="catalogue",
        as_written=True,
    ),
}
