"""The way to a daemon: TLS, tokens, balancing and retries."""

import ipaddress
import json
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, TypedDict

import grpc
from google.protobuf import message_factory

from pith_client.v1 import (
    admin_pb2,
    corpora_pb2,
    evaluation_pb2,
    jobs_pb2,
    models_pb2,
    summaries_pb2,
)

METHODS = {
    method.name: method
    for module in (admin_pb2, corpora_pb2, evaluation_pb2, jobs_pb2, models_pb2, summaries_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}

# Any other call may have done its work although its answer was lost.
_STORE_NOTHING = [
    {"service": method.containing_service.full_name, "method": name}
    for name, method in METHODS.items()
    if method.containing_service.name == "SummaryService"
    or name.startswith(("Get", "List", "Export", "Compare", "Score"))
]

_SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "methodConfig": [
        {
            "name": _STORE_NOTHING,
            "retryPolicy": {
                "maxAttempts": 5,
                "initialBackoff": "0.1s",
                "maxBackoff": "3s",
                "backoffMultiplier": 3,
                "retryableStatusCodes": ["UNAVAILABLE", "RESOURCE_EXHAUSTED"],
            },
        }
    ],
}


class Access(TypedDict, total=False):
    """How to reach a daemon, beside its address."""

    token: str
    tls: bool
    """Use TLS, trusting the usual authorities. Any of the three PEM files implies TLS."""
    tls_ca: str | PathLike[str]
    tls_cert: str | PathLike[str]
    tls_key: str | PathLike[str]
    plaintext: bool
    """Allow the token to go to another machine without TLS, as inside a mesh."""
    timeout: float
    """Seconds for each call, with its retries. By default there is no limit."""


def _is_local(address: str) -> bool:
    if address.startswith("unix:"):
        return True
    host = address.rpartition(":")[0].strip("[]")
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _credentials(access: Access) -> grpc.ChannelCredentials | None:
    paths = [access.get("tls_ca"), access.get("tls_key"), access.get("tls_cert")]
    if not access.get("tls") and not any(paths):
        return None
    authority, key, certificate = (Path(path).read_bytes() if path else None for path in paths)
    if (key is None) != (certificate is None):
        raise ValueError("give tls_cert and tls_key together")
    return grpc.ssl_channel_credentials(authority, key, certificate)


class Connection:
    """A channel of `library`, which is `grpc` or `grpc.aio`."""

    def __init__(self, library: ModuleType, address: str, access: Access) -> None:
        if unknown := access.keys() - Access.__optional_keys__:
            raise TypeError(f"unknown arguments: {', '.join(sorted(unknown))}")
        credentials, token = _credentials(access), access.get("token", "").strip()
        if token and not (credentials or _is_local(address) or access.get("plaintext")):
            raise ValueError(
                f"the token would go to {address} unencrypted; "
                "add tls=True, or plaintext=True if a mesh encrypts it"
            )
        options = [
            ("grpc.service_config", json.dumps(_SERVICE_CONFIG)),
            ("grpc.per_rpc_retry_buffer_size", 128 << 20),  # A larger request is not retried.
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 2000),
            # A replica that answers no ping is dropped, and its calls go to the others.
            ("grpc.keepalive_time_ms", 10_000),
            ("grpc.keepalive_timeout_ms", 10_000),
            ("grpc.http2.ping_timeout_ms", 10_000),
            ("grpc.keepalive_permit_without_calls", 1),
            ("grpc.http2.max_pings_without_data", 0),
            ("grpc.max_receive_message_length", -1),
            # A proxy cannot follow a list of addresses either.
            ("grpc.enable_http_proxy", not (_is_local(address) or address.startswith("ipv"))),
        ]
        self.channel: Any = (
            library.secure_channel(address, credentials, options)
            if credentials
            else library.insecure_channel(address, options)
        )
        self.call_options: dict[str, Any] = {
            "timeout": access.get("timeout"),
            "metadata": (("authorization", f"Bearer {token}"),) if token else None,
        }
        self._methods: dict[str, Any] = {}

    def method(self, name: str) -> Any:
        """What gRPC calls a multi-callable, for an RPC with one response."""
        if name not in self._methods:
            method = METHODS[name]
            bind = (
                self.channel.stream_unary if method.client_streaming else self.channel.unary_unary
            )
            self._methods[name] = bind(
                f"/{method.containing_service.full_name}/{name}",
                message_factory.GetMessageClass(method.input_type).SerializeToString,
                message_factory.GetMessageClass(method.output_type).FromString,
            )
        return self._methods[name]
