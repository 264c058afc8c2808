from dataclasses import dataclass

from impatience.app.stores import Store
from impatience.deals.pool import DealPool
from impatience.rooms.model.commands import RunLimits
from impatience.runtime.config import Config
from impatience.runtime.health import Health
from impatience.runtime.metrics import Metrics
from impatience.runtime.search_worker import Worker
from impatience.runtime.storage.clock import Clock
from impatience.runtime.tasks import Tasks


@dataclass(frozen=True, slots=True)
class Context:
    """What the parts of one node share."""

    node: str
    config: Config
    store: Store
    clock: Clock
    health: Health
    metrics: Metrics
    tasks: Tasks
    pool: DealPool
    thinker: Worker
    """For short searches: bots' plans and hints."""
    run_limits: RunLimits
