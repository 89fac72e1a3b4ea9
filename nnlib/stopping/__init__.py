"""When an optimiser should stop, and the true reason why."""

from .reasons import REASONS, Stop
from .referee import Referee

__all__ = ["REASONS", "Referee", "Stop"]
