"""Reading a Word file back, without qbank's code."""

import os
import sys
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from docx.oxml.ns import nsdecls, nsmap
from lxml import etree

from qbank.write.job import ExportJob
from qbank.write.word.export import export

# These tests use the formulas and the banks of the tests for paper.
sys.path += [str(Path(__file__).parents[1] / name) for name in ("formula", "print")]

needs_schemas = pytest.mark.skipif(not os.environ.get("OOXML_DIR"), reason="OOXML_DIR is not set")
_XML_SPACE = """<schema xmlns="http://www.w3.org/2001/XMLSchema"
    targetNamespace="http://www.w3.org/XML/1998/namespace"><attribute name="space"/></schema>"""


def written(bank, paper, *, solutions=False):
    copies = {item.question: [item.question] for item in paper.items}
    return export(ExportJob(bank=bank, copies=copies, papers=[paper], solutions=solutions)).content


def files(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def body(content):
    return etree.fromstring(files(content)["word/document.xml"])


def parsed(omml):
    return etree.fromstring(f"<w:p {nsdecls('w', 'm')}>{omml}</w:p>")


def find(node, path):
    return node.xpath(path, namespaces=nsmap)


def lines(content):
    """The text of each paragraph, with plain spaces."""
    texts = (
        "".join(one.text or " " for one in find(paragraph, ".//w:t | .//m:t | w:r/w:tab"))
        for paragraph in find(body(content), "//w:p")
    )
    return [line for text in texts if (line := " ".join(text.replace("\u200b", "").split()))]


@cache
def schema():
    """The schemas import XML's own namespace without saying where it is."""

    class Resolver(etree.Resolver):
        def resolve(self, url, _id, context):
            return self.resolve_string(_XML_SPACE, context) if url.endswith("space.xsd") else None

    parser = etree.XMLParser()
    parser.resolvers.add(Resolver())
    tree = etree.parse(Path(os.environ["OOXML_DIR"], "wml.xsd"), parser)
    own = tree.find("*[@namespace='http://www.w3.org/XML/1998/namespace']")
    own.set("schemaLocation", "space.xsd")
    picture = "http://schemas.openxmlformats.org/drawingml/2006/picture"
    tree.getroot().insert(0, own)
    own.addnext(etree.Element(own.tag, namespace=picture, schemaLocation="dml-picture.xsd"))
    return etree.XMLSchema(tree)
