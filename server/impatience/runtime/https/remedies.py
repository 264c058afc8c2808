"""What a host can do when Caddy cannot listen, or gets no certificate."""

import re
import shlex
from pathlib import Path

from impatience.runtime.https.site import Site


def for_taken_port(flag: str, port: int) -> str:
    another = "choose another with --https-port" if flag == "--https-port" else "do without it: --http-port 0"
    return (
        f"port {port} is already in use. Stop the program that has it (`sudo lsof -i :{port}` names it), or "
        f"{another}. To stand behind a web server that you run already, leave out --domain, and set "
        "IMPATIENCE_PUBLIC_URL and IMPATIENCE_TRUSTED_PROXIES."
    )


def for_failed_start(last_words: str, program: str) -> str:
    if forbidden := re.search(r":(\d+): bind: permission denied", last_words):
        path = shlex.quote(str(Path(program).resolve()))
        return (
            f"this user may not listen on port {forbidden[1]}. Run it through `impatience service`, which "
            f"grants that, or allow it once: `sudo setcap cap_net_bind_service=+ep {path}`. "
            "Or choose ports from 1024 up, with --https-port and --http-port."
        )
    return f"Caddy would not start: {last_words or '(it said nothing)'}"


def for_no_certificate(cause: str, site: Site) -> str:
    """Only the authority can tell where a name leads from outside, so this goes by its verdict."""
    point_it_here = f"Point the A and AAAA records of {site.domain} at this machine's public address"
    open_ports = (
        f"see that the firewall and the router pass port 443 to {site.https_port}"
        + (f" and port 80 to {site.http_port}" if site.http_port else "")
        + " here."
    )
    verdict = re.search(r"urn:ietf:params:acme:error:(\w+)", cause)
    match verdict and verdict[1]:
        case "dns":
            return f"The name has no address. {point_it_here}. A new record can take an hour to spread."
        case "connection" | "unauthorized" | "tls" | "incorrectResponse":
            return f"The name points elsewhere, or the ports are closed. {point_it_here}, and {open_ports}"
        case "caa":
            return f"A CAA record of {site.domain} forbids this authority. Add the authority to it."
        case "rateLimited":
            return "The authority wants a pause. Leave the server running, and keep its data folder."
        case "invalidContact" | "unsupportedContact":
            return "Correct IMPATIENCE_ACME_EMAIL, or unset it."
        case None:
            return (
                "See that this machine can reach the authority, and that IMPATIENCE_ACME_DIRECTORY is right."
            )
        case _:
            return f"The authority refused. Check the name's spelling. {point_it_here}."
