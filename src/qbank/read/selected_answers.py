"""The answers that a student picks from a list: options, statements, pairs and items."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from qbank.model import questions as q
from qbank.model.findings import suggest
from qbank.model.stated import stated_number
from qbank.model.text import NO_TEXT, Figure, Text
from qbank.read import keys
from qbank.read.ids import check_unique, read_id
from qbank.read.nodes.tree import Collection, Node, Scalar
from qbank.read.points import Budget
from qbank.read.reader import Reader
from qbank.read.typed_answers import read_credit
from qbank.read.values import Keyed

_ONE = Fraction(1)


def rows(reader: Reader, keyed: Keyed, key: str, least: int) -> tuple[Node, ...]:
    node, before = keyed.get(key), len(reader.findings)
    found = reader.items(node, key)
    if node and len(found) < least and len(reader.findings) == before:
        reader.error("too-few", f"{key} needs at least {least}", node, "add more")
    return found


def _either(
    reader: Reader, node: Node, table: keys.Keys, what: str
) -> tuple[Keyed, bool, Text] | None:
    """A row that has one of the first two keys of `table`, and whether it is the first."""
    yes, no, *_ = table
    if isinstance(node, Scalar):
        message = f"{what} must say whether it is {yes} or {no}"
        reader.error("missing-key", message, node, f"write {yes}: or {no}: before it")
        return None
    before = len(reader.findings)
    keyed = reader.keyed(node, table, what)
    if keyed is None:
        return None
    if (yes in keyed) != (no in keyed):
        return keyed, yes in keyed, reader.markdown(keyed.get(yes) or keyed[no], what)
    if yes in keyed:
        help = "start each one with a dash of its own"
        reader.error("duplicate-key", f"{what} is both {yes} and {no}", keyed[no], help)
    elif len(reader.findings) == before:
        help = f"add {yes}: … or {no}: …, or remove the dash if this belongs to the one above"
        reader.error("missing-key", f"{what} has no text", node, help)
    return None


def _same(text: Text) -> str:
    if len(line := text.line or ()) == 1 and isinstance(line[0], Figure) and line[0].typed:
        return repr(line[0].picture)  # Under two names, drawn numbers may give one picture.
    # Spacing matters in code.
    return text.source if "`" in text.source else " ".join(text.source.split())


def _check_distinct(
    reader: Reader, texts: Iterable[Text], what: str, help: str = "change or remove one of them"
) -> None:
    seen: dict[str, Text] = {}
    for text in filter(None, texts):
        if (key := _same(text)) in seen:
            message = f"this {what} is the same as the one on line {seen[key].span.line}"
            reader.error("duplicate-option", message, text.span, help)
        seen[key] = text


def _check_values(reader: Reader, options: list[q.Option]) -> None:
    """`4` beside `4.0`. Two right options may be equal, and so may two fixed wrong ones."""
    seen: dict[tuple[Fraction, str], q.Option] = {}
    for option in options:
        if value := stated_number(option.text.source, reader.language.decimal_mark):
            first = seen.setdefault(value, option)
            are_drawn_slips = reader.filler and first is not option and not option.right
            if first.right != option.right or are_drawn_slips:
                message = f"{option.text.source} has the same value as {first.text.source}"
                reader.doubt("equal-options", message, option.text.span, "change one of them")


def _options(reader: Reader, keyed: Keyed, table: keys.Keys) -> tuple[q.Option, ...] | None:
    before = len(reader.findings)
    options: list[q.Option] = []
    nodes = rows(reader, keyed, "options", 2)
    is_whole = len(reader.findings) == before and bool(nodes)
    for node in nodes:
        if not (row := _either(reader, node, table, "an option")):
            is_whole = False
            continue
        own, right, text = row
        if right and "credit" in own:
            message = "a right option always earns all the points"
            reader.error("unknown-key", message, own["credit"], "remove its credit")
        credit = _ONE if right else read_credit(reader, own.get("credit"), -100)
        why, pin = reader.markdown(own.get("why"), "why"), reader.flag(own.get("pin"), "pin")
        id = read_id(reader, own.get("id")) or str(len(options) + 1)
        options.append(q.Option(id=id, text=text, right=right, credit=credit, why=why, pin=pin))
    check_unique(reader, (option.id for option in options), nodes)
    _check_distinct(reader, (option.text for option in options), "option")
    _check_values(reader, options)
    if is_whole and not any(option.right for option in options):
        reader.error("right-options", "no option is right", nodes[0], "change a wrong: to right:")
    return tuple(options) if is_whole else None


def read_choice(reader: Reader, keyed: Keyed) -> q.Choice:
    options = _options(reader, keyed, keys.CHOICE_OPTION)
    if options is None:
        return q.Choice(())
    right = [at for at, option in enumerate(options) if option.right]
    if len(right) > 1:
        listed = keyed["options"]
        assert isinstance(listed, Collection)
        message = "a choice has exactly one right option, and this is a second"
        help = "make it wrong:, or use type: multi"
        reader.error("right-options", message, listed.children[right[1]], help)
    kept = max(2, sum(option.right or option.pin for option in options))
    return q.Choice(
        options=options, show=reader.whole(keyed.get("show"), "show", kept, len(options))
    )


def read_words(reader: Reader, keyed: Keyed) -> tuple[Text, ...]:
    words = tuple(reader.heading(node, "a word") for node in rows(reader, keyed, "words", 2))
    _check_distinct(reader, words, "word", "list it once; several blanks may take the same word")
    return words


def read_word_blank(reader: Reader, keyed: Keyed, words: Sequence[Text]) -> q.Choice:
    answer = reader.markdown(keyed.get("answer"), "answer")
    known, wanted = list(map(_same, words)), _same(answer)
    # A word takes a capital at the start of a sentence.
    found = [word for word in known if word.lower() == wanted.lower()]
    right = found[0] if len(found) == 1 else wanted
    if answer and words and all(words) and right not in known:
        message = f"{answer.source} is not among the words"
        reader.error("right-options", message, answer.span, suggest(wanted, known))
    options = (
        q.Option(
            id=str(at),
            text=word,
            right=_same(word) == right,
            credit=Fraction(_same(word) == right),
            why=NO_TEXT,
            pin=False,
        )
        for at, word in enumerate(words, 1)
    )
    return q.Choice(options=tuple(options), from_words=True)


def read_multi(reader: Reader, keyed: Keyed) -> q.Multi:
    return q.Multi(_options(reader, keyed, keys.OPTION) or ())


def read_statements(reader: Reader, keyed: Keyed, budget: Budget) -> q.TrueFalse:
    nodes = rows(reader, keyed, "statements", 1)
    found = [row for node in nodes if (row := _either(reader, node, keys.STATEMENT, "a statement"))]
    ids = [read_id(reader, own.get("id")) or str(at) for at, (own, _, _) in enumerate(found, 1)]
    check_unique(reader, ids, nodes)
    _check_distinct(reader, (text for _, _, text in found), "statement")
    shares = budget.share([reader.amount(own.get("points"), "points") for own, _, _ in found])
    return q.TrueFalse(
        tuple(
            q.Statement(
                id=id,
                text=text,
                true=true,
                points=points,
                why=reader.markdown(own.get("why"), "why"),
            )
            for id, (own, true, text), points in zip(ids, found, shares, strict=True)
        )
    )


def read_matching(reader: Reader, keyed: Keyed) -> q.Matching:
    rights: dict[str, Text] = {}
    pairs: list[q.Pair] = []
    for node in rows(reader, keyed, "pairs", 1 if "extra" in keyed else 2):
        own = reader.keyed(node, keys.PAIR, "a pair") or {}
        left, right, why = (reader.markdown(own.get(key), key) for key in ("left", "right", "why"))
        rights.setdefault(_same(right), right)
        place = list(rights).index(_same(right))
        pairs.append(q.Pair(id=str(len(pairs) + 1), left=left, right=place, why=why))
    nodes: Sequence[Node] = reader.one_or_more(keyed["extra"], "extra") if "extra" in keyed else ()
    sides = (*rights.values(), *(reader.markdown(node, "extra") for node in nodes))
    _check_distinct(reader, (pair.left for pair in pairs), "left side")
    _check_distinct(reader, sides, "right side")
    if len(sides) == 1 and sides[0] and len(pairs) > 1:
        message = "every pair has the same right side"
        reader.error("duplicate-option", message, sides[0].span, "add others under extra")
    return q.Matching(
        pairs=tuple(pairs), rights=sides, right_ids=tuple(str(at + 1) for at in range(len(sides)))
    )


def read_ordering(reader: Reader, keyed: Keyed) -> q.Ordering:
    items = tuple(reader.markdown(node, "an item") for node in rows(reader, keyed, "items", 3))
    help = "a student could not tell them apart: join one to its neighbour, or add a remark to it"
    _check_distinct(reader, items, "item", help)
    return q.Ordering(items=items, order=tuple(range(len(items))))
