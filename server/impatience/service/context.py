from dataclasses import dataclass

from impatience.race.commands import RunLimits
from impatience.service.config import Config
from impatience.service.health import Health
from impatience.service.metrics import Metrics
from impatience.service.pool import DealPool
from impatience.service.tasks import Tasks
from impatience.service.worker import Worker
from impatience.store import Store
from impatience.store.clock import Clock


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
