"""What a tool hands back from a search."""

from dataclasses import dataclass, field


@dataclass
class Outcome:
    budget: float
    seconds: float
    cpu_seconds: float
    stopped: str  # "failed" if there is no front
    front: list[str] = field(default_factory=list)  # the most accurate first
    chosen: str | None = None  # None from a tool that gets credit for its whole front
    details: dict[str, object] = field(default_factory=dict)
