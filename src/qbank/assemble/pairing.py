"""Telling which of today's texts is which of those that were printed."""

from collections.abc import Sequence


def pair_up(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Positions in `new` by position in `old`, for those that are beyond doubt."""
    pairs: dict[int, int] = {}
    spare = dict(enumerate(new))
    for was, text in enumerate(old):
        equal = [now for now, other in spare.items() if other == text]
        if equal:
            pairs[was] = was if was in equal else equal[0]
            del spare[pairs[was]]
    lost = {was: text for was, text in enumerate(old) if was not in pairs}
    if len(lost) > 1:
        for was, now in _fixed(lost, spare).items():
            pairs[was] = now
            del lost[was], spare[now]
    if len(lost) == len(spare) == 1:
        pairs[lost.popitem()[0]] = spare.popitem()[0]
    return pairs


def has_moved(old: Sequence[str], new: Sequence[str]) -> bool:
    return any(was != now for was, now in pair_up(old, new).items())


def _fixed(lost: dict[int, str], spare: dict[int, str]) -> dict[int, int]:
    """Two texts pair if each is nearer to the other than to any third, and not by chance."""
    from rapidfuzz.distance import OSA

    edits = {(was, now): OSA.distance(lost[was], spare[now]) for was in lost for now in spare}
    pairs = {}
    for was, text in lost.items():
        now = min(spare, key=lambda other: edits[was, other])
        rivals = [edits[was, other] for other in spare if other != now]
        rivals += [edits[other, now] for other in lost if other != was]
        is_slight = 3 * edits[was, now] <= max(len(text), len(spare[now]))
        only_grew = was == now and (text in spare[now] or spare[now] in text)
        if edits[was, now] < min(rivals) and (is_slight or only_grew):
            pairs[was] = now
    return pairs
