"""How alike two senses are, by Wu and Palmer's measure over the lexicon."""

from reader.lexicon.lexicon import Lexicon


def _ancestors(lexicon: Lexicon, synset: int) -> dict[int, int]:
    """Itself and all above it, each with its distance. An adjective has only the cluster it is similar to."""
    distances, frontier = {synset: 0}, [synset]
    for each in frontier:
        for kind, target in lexicon.related(each):
            if target not in distances and (kind == "hypernym" or (kind == "similar" and each == synset)):
                distances[target] = distances[each] + 1
                frontier.append(target)
    return distances


def wu_palmer(lexicon: Lexicon, one: int, other: int) -> float:
    """Twice the depth of the nearest shared ancestor over the sum of the two depths; 0 with none shared."""
    up, down = _ancestors(lexicon, one), _ancestors(lexicon, other)
    scores = [0.0]
    for shared in up.keys() & down.keys():
        depth = 1 + max(_ancestors(lexicon, shared).values())
        scores.append(2 * depth / (2 * depth + up[shared] + down[shared]))
    return max(scores)
