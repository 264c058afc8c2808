"""Every setting of a server. Each is also a variable: `IMPATIENCE_PORT` and so on. See docs/hosting.md."""

import re
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
)
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from impatience.protocol.terms import any_case
from impatience.runtime.domains import checked_domain
from impatience.runtime.urls import checked_origin, checked_site_url, path_of

DAY = 86_400

_AnyCase = BeforeValidator(any_case)
_CommaList = BeforeValidator(
    lambda value: value.replace(",", " ").split() if isinstance(value, str) else value
)
_Origin = Annotated[str, AfterValidator(checked_origin)]


def _unless_linked(value: object) -> object:
    """Kubernetes and Docker set `<NAME>_PORT=tcp://…` for each service, and ours may be named impatience."""
    if isinstance(value, str) and value.startswith(("tcp://", "udp://", "sctp://")):
        raise PydanticUseDefault
    return value


def _unless_none(value: object) -> object:
    """An empty variable means the default, so an empty list needs a word."""
    return [] if any_case(value) == "none" else value


def _checked_email(text: str) -> str:
    if not re.fullmatch(r"[^\s@{}]+@[^\s@{}]+", text):
        raise ValueError("Write it as you@cards.example")
    return text


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="IMPATIENCE_", env_ignore_empty=True, str_strip_whitespace=True
    )

    host: Annotated[str, AfterValidator(lambda host: host.strip("[]"))] = "127.0.0.1"
    port: Annotated[int, BeforeValidator(_unless_linked)] = Field(8040, ge=0, le=65_535)
    workers: int = Field(1, ge=1, le=256)
    public_url: Annotated[str, AfterValidator(checked_site_url)] | None = None
    allowed_origins: Annotated[list[_Origin], NoDecode, _CommaList] = []
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode, _CommaList] = []
    webhook_origins: Annotated[list[_Origin], NoDecode, _CommaList, BeforeValidator(_unless_none)] = [
        "https://discord.com",
        "https://discordapp.com",
        "https://hooks.slack.com",
    ]
    public_metrics: Annotated[bool, _AnyCase] = False
    drain_seconds: PositiveFloat = 5
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _AnyCase] = "info"
    log_format: Annotated[Literal["auto", "json", "text"], _AnyCase] = "auto"

    domain: Annotated[str, AfterValidator(checked_domain)] | None = None
    https_port: Annotated[int, BeforeValidator(_unless_linked)] = Field(443, ge=1, le=65_535)
    http_port: Annotated[int | None, BeforeValidator(_unless_linked)] = Field(None, ge=0, le=65_535)
    acme_directory: HttpUrl | None = None
    acme_email: Annotated[str, AfterValidator(_checked_email)] | None = None

    backup_hours: float = Field(0, ge=0, le=24 * 366)
    backup_keep: PositiveInt = 7
    backup_dir: Annotated[Path, AfterValidator(Path.expanduser)] | None = None

    redis_url: str | None = Field(None, repr=False)
    data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = user_data_path("impatience")
    fsync: Annotated[Literal["always", "everysec", "no"], _AnyCase] = "always"
    min_replicas: NonNegativeInt | None = None
    key_prefix: str = Field("impatience", pattern=r"^[\w.-]+$")

    room_ttl: PositiveInt = 7 * DAY
    guest_ttl: PositiveInt = 400 * DAY
    race_ttl: PositiveInt = 90 * DAY
    board_ttl: int = Field(400 * DAY, ge=DAY)
    log_keep: PositiveInt = 1024
    pool_size: NonNegativeInt = 32
    review_seconds: PositiveFloat = 10
    fastest_action_ms: NonNegativeInt = 100

    max_frame_bytes: int = Field(16_384, ge=256)
    max_nesting: int = Field(8, ge=2)
    max_action_moves: PositiveInt = 512
    max_run_actions: PositiveInt = 10_000
    max_run_moves: PositiveInt = 20_000
    hello_seconds: PositiveFloat = 10
    max_connections: PositiveInt = 20_000
    max_backlog_bytes: PositiveInt = 1_048_576
    max_queued_reviews: PositiveInt = 128
    max_queued_hints: PositiveInt = 32

    rate_limits: Annotated[bool, _AnyCase] = True
    message_burst: PositiveInt = 1000
    messages_per_second: PositiveFloat = 50
    chats_per_minute: PositiveInt = 30
    connections_per_address: PositiveInt = 256
    identities_per_hour: PositiveInt = 300
    rooms_per_hour: PositiveInt = 600
    leagues_per_hour: PositiveInt = 30
    tournaments_per_hour: PositiveInt = 60
    wrong_codes_per_hour: PositiveInt = 200
    wrong_recovery_codes_per_hour: PositiveInt = 10
    requests_per_minute: PositiveInt = 3000

    @property
    def finished_log_keep(self) -> int:
        """Enough for a node that is a moment behind. A host who asks for a number gets it here too."""
        return self.log_keep if "log_keep" in self.model_fields_set else 32

    @property
    def own_redis_folder(self) -> Path | None:
        return None if self.redis_url else self.data_dir

    @property
    def caddy_folder(self) -> Path:
        return self.data_dir.absolute() / "caddy"

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.data_dir / "backups"

    @property
    def base_path(self) -> str:
        """Where the site is on its domain, such as "/cards", or "" at the root."""
        return path_of(self.public_url) if self.public_url else ""
