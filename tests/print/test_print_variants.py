"""Variants that are printed together come out as each would alone."""

from io import BytesIO

import pytest
from printed import both_engines, page_images, whole_bank
from pypdf import PdfReader

from qbank.model.findings import QbankError
from qbank.pdf import pages
from qbank.pdf.build import print_papers
from qbank.pdf.merging import merge
from qbank.read.bank import load_bank
from qbank.write.typst.compiler import Compiler, run_typst
from qbank.write.typst.renderer import TypstRenderer


@pytest.mark.parametrize(("font_size", "largest", "shared"), [(None, 10**6, 8), (18, 1, 2)])
def test_typst_gives_the_same_bytes_together_and_alone(
    every_type_root, tmp_path, monkeypatch, font_size, largest, shared
):
    bank, sources, run = load_bank(every_type_root), [], Compiler.run
    monkeypatch.setattr(Compiler, "run", lambda c, s, **o: sources.append(s) or run(c, s, **o))
    monkeypatch.setattr("qbank.write.typst.sharing._LARGEST_MODULE", largest)
    papers = whole_bank(bank, 4)
    for name, some in (("together", papers), ("alone", papers[:1])):
        (tmp_path / name).mkdir()
        print_papers(some, bank.settings, tmp_path / name, engine="typst", font_size=font_size)
    assert sum(source.startswith("#import") for source in sources) == shared
    for name in ("exam-01.pdf", "solutions-01.pdf"):
        assert (tmp_path / "together" / name).read_bytes() == (
            tmp_path / "alone" / name
        ).read_bytes()


def test_a_failure_among_many_variants_names_its_question(make_bank, tmp_path, monkeypatch):
    bank = make_bank(
        "- {id: fine, type: open, text: Explain.}\n- {id: bad, type: open, text: Find $x$.}\n"
    )
    monkeypatch.setattr(TypstRenderer, "math", lambda *_: "#nonsense()")
    with pytest.raises(QbankError) as raised:
        print_papers(whole_bank(bank, 4), bank.settings, tmp_path, engine="typst")
    assert [finding.span.line for finding in raised.value.findings] == [2]


def test_a_piece_has_its_own_pages_alone_and_the_same_bytes_each_time():
    source = '#set document(title: "Prüfung", date: none)\n#set text(lang: "de")\n'
    whole = run_typst(source + "Ada #pagebreak() Bo #pagebreak() Cy", format="pdf")
    first, second = pages.split(whole, [1, 2])
    assert [first, second] == pages.split(whole, [1, 2])
    reader = PdfReader(BytesIO(second), strict=True)
    assert [page.extract_text() for page in reader.pages] == ["Bo", "Cy"]
    assert (reader.metadata.title, reader.root_object["/Lang"]) == ("Prüfung", "de")
    assert reader.metadata.creation_date is None
    assert first.count(b"/Contents") == 1


@both_engines
def test_merged_papers_look_the_same_and_share_their_fonts(every_type_root, tmp_path, engine):
    bank = load_bank(every_type_root)
    print_papers(whole_bank(bank, 2), bank.settings, tmp_path, engine=engine)
    papers = sorted(tmp_path.glob("exam-*.pdf"))
    for name, copies in (("once.pdf", 1), ("twice.pdf", 2)):
        merge(papers * copies, tmp_path / name)
    inked = [image for image in page_images(tmp_path / "once.pdf") if image.getbbox()]
    assert inked == [image for paper in papers for image in page_images(paper)]
    once, twice = ((tmp_path / name).read_bytes() for name in ("once.pdf", "twice.pdf"))
    assert twice.count(b"/FontFile") == once.count(b"/FontFile") > 0
