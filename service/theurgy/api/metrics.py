"""Prometheus metrics. With several processes, each writes its own file and a scrape sums them."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from theurgy.api.services import Services
from theurgy.core.problems import Unavailable
from theurgy.store import usage

_REQUESTS = Counter("theurgy_requests", "Requests answered.", ["operation", "status"])
_LATENCY = Histogram(
    "theurgy_request_seconds",
    "Time until an answer begins.",
    ["operation"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
OPEN_STREAMS = Gauge("theurgy_open_streams", "Event streams open.", multiprocess_mode="livesum")


@cache
def _series(operation: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(operation, status), _LATENCY.labels(operation)


def count_request(operation: str, status: int, seconds: float) -> None:
    requests, latency = _series(operation, status)
    requests.inc()
    latency.observe(seconds)


class _RedisCollector(Collector):
    """Gauges read from Redis. While it is down they are left out, so none is ever wrong."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def collect(self) -> Iterator[Metric]:
        with suppress(Unavailable):
            yield GaugeMetricFamily(
                "theurgy_oldest_unpaid_payout_seconds",
                "How long the oldest unpaid payout has waited.",
                self._services.outbox.oldest_pending_seconds(),
            )
            depth = GaugeMetricFamily("theurgy_queue_depth", "Jobs waiting.", labels=["queue"])
            for queue, jobs in self._services.queue_depths().items():
                depth.add_metric([queue], jobs)
            yield depth
            connection = self._services.connection
            yield GaugeMetricFamily(
                "theurgy_tables", "Tables stored.", usage.table_count(connection)
            )
            if memory := usage.memory(connection):
                yield GaugeMetricFamily(
                    "theurgy_redis_memory_bytes", "Memory that Redis uses.", memory.used_bytes
                )
                yield GaugeMetricFamily(
                    "theurgy_redis_max_memory_bytes", "Its maxmemory, or 0.", memory.max_bytes
                )


def scrape(services: Services) -> bytes:
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        for metric in (_REQUESTS, _LATENCY, OPEN_STREAMS):
            registry.register(metric)
    registry.register(_RedisCollector(services))
    return generate_latest(registry)
