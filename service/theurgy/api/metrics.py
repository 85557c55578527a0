"""Prometheus metrics. Each process writes its own file, and a scrape sums them."""

from collections.abc import Iterator
from contextlib import suppress

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from theurgy.api.services import Services
from theurgy.core.problems import Unavailable

_REQUESTS = Counter("theurgy_requests", "Requests answered.", ["operation", "status"])
_LATENCY = Histogram(
    "theurgy_request_seconds",
    "Time until an answer begins.",
    ["operation"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
OPEN_STREAMS = Gauge("theurgy_open_streams", "Event streams open.", multiprocess_mode="livesum")

_series: dict[tuple[str, int], tuple[Counter, Histogram]] = {}


def count_request(operation: str, status: int, seconds: float) -> None:
    series = _series.get((operation, status))
    if series is None:
        series = _REQUESTS.labels(operation, status), _LATENCY.labels(operation)
        _series[operation, status] = series
    series[0].inc()
    series[1].observe(seconds)


class _Backlog(Collector):
    """What only Redis knows. While it is down these are absent, which is better than wrong."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def collect(self) -> Iterator[Metric]:
        with suppress(Unavailable):
            yield GaugeMetricFamily(
                "theurgy_oldest_unpaid_payout_seconds",
                "How long the oldest unpaid payout has waited.",
                self._services.outbox.oldest_owed_seconds(),
            )
            depth = GaugeMetricFamily("theurgy_queue_depth", "Jobs waiting.", labels=["queue"])
            for queue, jobs in self._services.queue_depths().items():
                depth.add_metric([queue], jobs)
            yield depth


def scrape(services: Services) -> bytes:
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(_Backlog(services))
    return generate_latest(registry)
