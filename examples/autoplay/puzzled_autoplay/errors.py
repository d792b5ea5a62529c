"""The ways that a run ends early, each with an exit code of its own."""

from signal import Signals


class AutoplayError(Exception):
    exit_code = 1


class UsageError(AutoplayError):
    exit_code = 2  # As argparse has it.


class DesktopError(AutoplayError):
    exit_code = 3


class ServiceError(AutoplayError):
    exit_code = 4


class NoBoardError(AutoplayError):
    exit_code = 5


class UncertainError(AutoplayError):
    exit_code = 6


class NoSolutionError(AutoplayError):
    exit_code = 7


class StuckError(AutoplayError):
    """The screen did not come to show what the game should have shown next."""

    exit_code = 8


class AbortError(AutoplayError):
    exit_code = 9


class SignalError(AutoplayError):
    def __init__(self, signal: Signals) -> None:
        super().__init__(f"stopped by {signal.name}")
        self.exit_code = 128 + signal
