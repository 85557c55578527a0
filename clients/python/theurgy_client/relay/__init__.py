"""A relay on loopback that injects faults between an app and the service."""

from theurgy_client.relay.faults import Fault
from theurgy_client.relay.http_relay import FaultRelay
from theurgy_client.relay.tcp_relay import TcpRelay

__all__ = ["Fault", "FaultRelay", "TcpRelay"]
