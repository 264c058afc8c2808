"""All that follows from `--domain`."""

from dataclasses import dataclass
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from impatience.runtime import domains
from impatience.runtime.config import Config
from impatience.runtime.errors import StartupError

NODE_HOST = "127.0.0.1"


@dataclass(frozen=True)
class Site:
    domain: str
    url: str
    host: str
    """Where Caddy listens. "" is every address."""
    https_port: int
    http_port: int
    """0 if there is none."""
    is_self_signed: bool
    folder: Path

    @property
    def ports(self) -> dict[str, int]:
        """By the flag that sets each."""
        return {"--https-port": self.https_port} | ({"--http-port": self.http_port} if self.http_port else {})

    @property
    def root_certificate(self) -> Path:
        """What a browser must trust, if the site is self-signed."""
        return self.folder / "pki/authorities/local/root.crt"


def site_of(config: Config) -> Site | None:
    """Raises `StartupError` if the settings contradict each other."""
    if not (domain := config.domain):
        return None
    if domains.is_an_example(domain) and not config.acme_directory:
        raise StartupError(
            f"{domain} is reserved for examples. Give --domain a name of your own, or localhost."
        )
    url = config.public_url or f"https://{domain}:{config.https_port}".removesuffix(":443")
    if (urlsplit(url).scheme, urlsplit(url).hostname) != ("https", domain):
        raise StartupError(f"IMPATIENCE_PUBLIC_URL is {url}, which is not on https://{domain}. Unset it.")
    is_self_signed = domains.is_private(domain) and not config.acme_directory
    usual_host = NODE_HOST if domains.is_loopback(domain) else ""
    usual_http_port = 0 if is_self_signed else 80
    site = Site(
        domain,
        url,
        host=config.host if "host" in config.model_fields_set else usual_host,
        https_port=config.https_port,
        http_port=usual_http_port if config.http_port is None else config.http_port,
        is_self_signed=is_self_signed,
        folder=config.caddy_folder,
    )
    if len({config.port, *site.ports.values()}) <= len(site.ports):
        raise StartupError("--port, --https-port and --http-port must all differ.")
    return site


def behind(site: Site | None, config: Config) -> Config:
    """The settings of the node itself, which only Caddy and this machine can reach if there is a site."""
    if site is None:
        return config
    proxies = [*config.trusted_proxies, ip_network(NODE_HOST)]
    return config.model_copy(update={"host": NODE_HOST, "public_url": site.url, "trusted_proxies": proxies})
