"""Where a request really comes from, and where friends can reach this server."""

from ipaddress import IPv4Address, IPv6Address, ip_network

import ifaddr

from impatience.gateway.proxies import parse_address
from impatience.protocol.links import is_this_machine
from impatience.runtime.config import Config

_VIRTUAL_ADAPTERS = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun")


def client_address(peer: str, hops: list[str], config: Config) -> str:
    """The address that limits count against. An IPv6 client is its /64, all of which it can use."""
    address = parse_address(peer)
    # Each trusted proxy vouches for the hop before it. Anything further left is the client's own claim.
    for hop in reversed(hops):
        if not (is_trusted(address, config) and (earlier := parse_address(hop))):
            break
        address = earlier
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False)) if int(address) >> 64 else str(address)
    return str(address or peer)


def is_trusted(address: IPv4Address | IPv6Address | None, config: Config) -> bool:
    return address is not None and any(address in network for network in config.trusted_proxies)


def without_base(path: str, base: str) -> str:
    """A request's path within the site, whether or not a proxy has taken the base off already."""
    return path.removeprefix(base) or "/" if f"{path}/".startswith(f"{base}/") else path


def local_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def shareable_url(config: Config, port: int) -> str | None:
    """An address that other devices can open, if there is one."""
    if config.public_url:
        url = config.public_url
    elif config.host in ("0.0.0.0", "::", ""):
        url = local_url(_lan_address() or "127.0.0.1", port)
    else:
        url = local_url(config.host, port)
    return None if is_this_machine(url) else url


def _lan_address() -> str | None:
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS),
            address.is_link_local,
            not address.is_private,
            str(address),
        )
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not address.is_loopback
    ]
    return min(found, key=lambda candidate: candidate[:-1])[-1] if found else None
