"""Caddy's configuration. It is JSON, so no name or path can be taken for syntax."""

from typing import Any

from impatience.runtime.config import Config
from impatience.runtime.https.site import NODE_HOST, Site
from impatience.runtime.urls import origin_of


def caddy_config(site: Site, config: Config, node_port: int) -> dict[str, Any]:
    servers = {"https": _proxy(site, config, node_port)}
    if site.http_port:
        servers["http"] = _redirect(site)
    return {
        "admin": {"disabled": True, "config": {"persist": False}},
        "storage": {"module": "file_system", "root": str(site.folder)},
        # What `http` logs has the request's address, and so a room's code.
        "logging": {"logs": {"default": {"encoder": {"format": "json"}, "exclude": ["http"]}}},
        "apps": {
            "http": {
                "https_port": site.https_port,
                "http_port": site.http_port,
                "grace_period": "1s",
                "servers": servers,
            },
            "tls": {
                "automation": {"policies": [{"subjects": [site.domain], "issuers": [_issuer(site, config)]}]}
            },
            "pki": {"certificate_authorities": {"local": {"install_trust": False}}},
        },
    }


def _address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _proxy(site: Site, config: Config, node_port: int) -> dict[str, Any]:
    to_the_node = {
        "handler": "reverse_proxy",
        "upstreams": [{"dial": _address(NODE_HOST, node_port)}],
        "transport": {
            "protocol": "http",
            "compression": False,
            # Caddy must give up an idle connection before the node does, or a request could be lost on it.
            "keep_alive": {"idle_timeout": f"{config.hello_seconds / 2:f}s"},
        },
    }
    return {
        "listen": [_address(site.host, site.https_port)],
        "protocols": ["h1", "h2"],
        "read_header_timeout": f"{config.hello_seconds:f}s",
        "automatic_https": {"disable_redirects": True},
        "tls_connection_policies": [{}],
        "routes": [{"match": [{"host": [site.domain]}], "handle": [to_the_node]}],
    }


def _redirect(site: Site) -> dict[str, Any]:
    """Caddy answers the authority's challenges here too."""
    location = f"{origin_of(site.url)}{{http.request.uri}}"
    redirect = {"handler": "static_response", "status_code": 308, "headers": {"Location": [location]}}
    return {
        "listen": [_address(site.host, site.http_port)],
        "protocols": ["h1"],
        "routes": [{"handle": [redirect]}],
    }


def _issuer(site: Site, config: Config) -> dict[str, Any]:
    if site.is_self_signed:
        return {"module": "internal"}
    issuer: dict[str, Any] = {
        "module": "acme",
        "email": config.acme_email or "",
        "challenges": {
            "bind_host": site.host,
            "http": {"disabled": not site.http_port, "alternate_port": site.http_port},
            "tls-alpn": {"alternate_port": site.https_port},
        },
    }
    if config.acme_directory:
        # Retries go to `test_ca`, and no other authority than the chosen one may be asked.
        issuer |= dict.fromkeys(("ca", "test_ca"), str(config.acme_directory))
    return issuer
