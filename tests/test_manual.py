"""Every example of the manual builds, every link leads somewhere, and every key is described.

A `yaml` block is a whole file. Questions are linted and exported with the settings of their page,
and blueprints draw from the example course. A first line such as `# .pre-commit-config.yaml` marks
another program's file.
"""

import re
import shutil
from pathlib import Path

import pytest
import typer.main
import yaml

import qbank
from qbank.cli.app import build_app
from qbank.model.languages import LANGUAGES
from qbank.read import keys
from qbank.read.vars.functions import DRAWS, FUNCTIONS

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
TESTED_ELSEWHERE = ("rules.md", "tutorial.md")
FENCE = re.compile(r"^( *)(```+)(\w*)\n(.*?)^\1\2$", re.S | re.M)
FIGURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


def text_of(page):
    return page.read_text("utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def kind_of(example):
    content = yaml.load(example, yaml.BaseLoader)
    if example.startswith("# ."):
        return "other"
    if isinstance(content, list) or "questions" in content:
        return "questions"
    return "settings" if content.keys() <= keys.SETTINGS.keys() else "blueprint"


def examples(page, kind):
    blocks = [block[4] for block in FENCE.finditer(text_of(page)) if block[3] == "yaml"]
    return [block for block in blocks if kind_of(block) == kind]


def needs(example):
    return [pytest.mark.needs("pdflatex")] if "tikz:" in example else []


def cases(kind):
    return [
        pytest.param(page, example, id=f"{page.stem}-{number}", marks=needs(example))
        for page in PAGES
        if page.name not in TESTED_ELSEWHERE
        for number, example in enumerate(examples(page, kind), 1)
    ]


def example_bank(write_bank, questions, settings):
    if not re.search(r"^id:", settings, re.M):
        settings += "id: manual\n"
    figures = re.findall(r"figures/[\w-]+\.svg", questions + settings)
    return write_bank(questions, settings, dict.fromkeys(figures, FIGURE))


def findings(root):
    return [f"{finding.rule}: {finding.message}" for finding in qbank.lint(root)]


@pytest.mark.parametrize(("page", "example"), cases("questions"))
def test_questions_lint_and_export(write_bank, page, example):
    root = example_bank(write_bank, example, "".join(examples(page, "settings")[:1]))
    if "tikz:" in example:
        qbank.compile_figures(qbank.load_bank(root))
    # Rules that only some targets can follow are shown too, and are exported as the nearest.
    assert [one for one in findings(root) if not one.startswith("moodle-limit")] == []
    bank = qbank.load_bank(root)
    for target in qbank.TARGETS:
        assert qbank.export(bank, target, unfit="nearest", engine="typst").content


@pytest.mark.parametrize(("page", "example"), cases("settings"))
def test_settings_lint(write_bank, page, example):
    question = "- {id: sum, type: numeric, text: What is 2 + 2?, answer: 4}"
    assert findings(example_bank(write_bank, question, example)) == []


@pytest.mark.parametrize(("page", "example"), cases("blueprint"))
def test_blueprints_draw_an_exam(example_root, tmp_path, page, example):
    root = shutil.copytree(example_root, tmp_path / "bank")
    (root / "exams" / "manual.yaml").write_text(example, "utf-8")
    bank = qbank.load_bank(root)
    exam = qbank.build_exam(bank, "manual", seed=1, pdf=False, output=tmp_path / "out")
    assert exam.papers[0].items


def prose(page):
    return FENCE.sub("", text_of(page))


def code(page):
    blocks = [block[4] for block in FENCE.finditer(text_of(page)) if block[3] in ("sh", "console")]
    return [*blocks, *re.findall(r"`([^`]+)`", prose(page))]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    without_code = re.sub(r"(`+).+?\1", "", prose(page))
    links = re.findall(r'(?:\]\(|src=")(?!https?:|mailto:)([^)"\s]+)', without_code)
    assert [link for link in links if not leads_somewhere(page, link)] == []


def options_by_command():
    commands = typer.main.get_command(build_app()).commands
    return {
        name: {option for one in command.params for option in one.opts if option.startswith("--")}
        for name, command in commands.items()
    }


def test_commands_and_their_options_exist():
    options = options_by_command()
    typed = "\n".join(piece for page in PAGES for piece in code(page))
    for command, rest in re.findall(r"^(?:\$ )?qbank ([a-z][a-z-]+)([^#\n]*)", typed, re.M):
        assert set(re.findall(r"--[a-z-]+", rest)) <= {"--help", *options[command]}, command + rest


def test_every_command_and_option_is_described():
    manual = "".join(map(text_of, PAGES))
    options = options_by_command()
    # Each key of a filter is an option too, which the manual says once for all of them.
    wanted = set().union(*options.values()) - {f"--{key}" for key in keys.FILTER}
    wanted |= {f"qbank {command}" for command in options}
    assert [name for name in wanted if not re.search(rf"{name}(?![\w-])", manual)] == []


def undescribed(names, *pages):
    text = "".join(text_of(DOCS / page) for page in pages)
    return [name for name in names if not re.search(rf"[`\s{{]{name}[`:(]", text)]


def test_every_key_is_described():
    of_exams = [keys.BLUEPRINT, keys.SECTION, keys.RULE, keys.FILTER, keys.BOUNDS, keys.DRAW]
    tables = [t for n, t in vars(keys).items() if n.isupper() and isinstance(t, dict)]
    for table in [*tables, *keys.OWN_KEYS.values()]:
        if table in (*of_exams, keys.QUIZ):
            assert undescribed(table, "exams.md") == []
        elif table in (keys.FIGURE, keys.AXIS, keys.SERIES):
            assert undescribed(table, "figures.md") == []
        else:
            assert undescribed(table, "format.md", "types.md", "scoring.md") == []


def test_every_function_is_described():
    assert undescribed([*DRAWS, *FUNCTIONS], "random.md") == []


def test_every_language_is_described():
    assert undescribed(LANGUAGES, "languages.md") == []
