"""A compiler for exam questions. docs/python.md describes what is offered here."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qbank.api.banks import lint as lint
    from qbank.api.banks import load_bank as load_bank
    from qbank.api.defaults import copy_templates as copy_templates
    from qbank.api.defaults import labels as labels
    from qbank.api.exams import Exam as Exam
    from qbank.api.exams import build_exam as build_exam
    from qbank.api.exams import load_exam as load_exam
    from qbank.api.exports import export as export
    from qbank.api.figures import compile_figures as compile_figures
    from qbank.api.guide import format_guide as format_guide
    from qbank.api.imports import import_files as import_files
    from qbank.api.marking import MarkedClass as MarkedClass
    from qbank.api.marking import mark_class as mark_class
    from qbank.api.marksheet import marksheet as marksheet
    from qbank.api.review import Review as Review
    from qbank.api.scans import scan_sheets as scan_sheets
    from qbank.api.stats import bank_stats as bank_stats
    from qbank.api.swap import swap as swap
    from qbank.model.bank import Bank as Bank
    from qbank.model.fields import fields as fields
    from qbank.model.findings import Finding as Finding
    from qbank.model.findings import QbankError as QbankError
    from qbank.model.marking import mark as mark
    from qbank.model.paper import Paper as Paper
    from qbank.write.job import Export as Export
    from qbank.write.targets import TARGETS as TARGETS

__version__ = "0.2.0"

_HOMES = {
    "lint": "api.banks",
    "load_bank": "api.banks",
    "Exam": "api.exams",
    "build_exam": "api.exams",
    "load_exam": "api.exams",
    "export": "api.exports",
    "swap": "api.swap",
    "import_files": "api.imports",
    "bank_stats": "api.stats",
    "marksheet": "api.marksheet",
    "mark_class": "api.marking",
    "MarkedClass": "api.marking",
    "scan_sheets": "api.scans",
    "Review": "api.review",
    "compile_figures": "api.figures",
    "labels": "api.defaults",
    "copy_templates": "api.defaults",
    "format_guide": "api.guide",
    "Bank": "model.bank",
    "fields": "model.fields",
    "Finding": "model.findings",
    "QbankError": "model.findings",
    "mark": "model.marking",
    "Paper": "model.paper",
    "Export": "write.job",
    "TARGETS": "write.targets",
}
"""Each is imported when it is first used, so that a command loads only what it runs."""


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'qbank' has no attribute {name!r}")
        return getattr(import_module(f"qbank.{_HOMES[name]}"), name)
