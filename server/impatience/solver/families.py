"""The searches of each family of games."""

from impatience.engine.variants import Family, Variant
from impatience.solver.alternating.searcher import AlternatingSearcher
from impatience.solver.forty_thieves.searcher import FortyThievesSearcher
from impatience.solver.searcher import Searcher

_SEARCHERS: dict[Family, Searcher] = {
    "forty-thieves": FortyThievesSearcher(),
    "freecell": AlternatingSearcher(),
    "klondike": AlternatingSearcher(),
}


def searcher_for(variant: Variant) -> Searcher:
    return _SEARCHERS[variant.family]
