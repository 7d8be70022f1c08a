from dataclasses import replace

from assembly_models import blueprint_of, question, section

from qbank.model.paper import lay_out, numbered
from qbank.model.questions import Parts
from qbank.model.words import Words


def nested(depth):
    whole = question("q", 1)
    for _ in range(depth):
        whole = replace(whole, body=Parts((question("leaf", 1), whole)))
    return whole


def test_references_to_deep_parts_keep_their_brackets():
    labels = numbered(nested(3)).part_labels
    assert [labels[path] for path in ((1,), (1, 1), (1, 1, 0))] == ["b)", "b(ii)", "b(ii)(A)"]


def test_the_parts_of_a_lone_question_move_up_a_level():
    blueprint = blueprint_of(section(2), section(1))
    shared, lone = lay_out("01", blueprint, [[nested(0), nested(3)], [nested(3)]], Words()).sections
    assert list(shared.items[1].walk())[-1].full_label == "1b(ii)(B)(2)"
    assert shared.items[1].part_labels[1, 1, 1] == "(ii)(B)(2)"
    assert list(lone.items[0].walk())[-1].full_label == "2b(ii)(B)"
