"""The Prometheus metrics that `/metrics` serves."""

from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 1.5, 3)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        counter = partial(Counter, registry=self.registry)
        seconds = partial(Histogram, buckets=_SECONDS, registry=self.registry)
        self.click_seconds = seconds("cutcard_click_seconds", "From an interaction's arrival to its answer")
        self.missed_answers = counter(
            "cutcard_missed_answers", "Interactions that expired before their answer"
        )
        self.open_tables = Gauge("cutcard_open_tables", "Tables open in this process", registry=self.registry)
        self.commit_seconds = seconds("cutcard_commit_seconds", "A table's transaction, with its wait")
        self.discord_errors = counter(
            "cutcard_discord_errors", "Requests that Discord refused, by its code", ["code"]
        )
        self.dropped_pictures = counter(
            "cutcard_dropped_pictures", "Frames sent without their picture to save time"
        )
