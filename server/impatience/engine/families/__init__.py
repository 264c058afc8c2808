"""The rules of each family of games. A `Variant` names its family, and gives the numbers."""

from impatience.engine.families.forty_thieves import FortyThieves
from impatience.engine.families.freecell import FreeCell
from impatience.engine.families.klondike import Klondike
from impatience.engine.families.rules import Rules
from impatience.engine.variants import Family

RULES: dict[Family, Rules] = {"forty-thieves": FortyThieves(), "freecell": FreeCell(), "klondike": Klondike()}
