"""A league, which the pages call a club, and who may do what in it."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from impatience.protocol.competitions import Season
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.terms import Role, WebhookFormat

_RANKS: dict[Role | None, int] = {None: 0, "member": 0, "moderator": 1, "owner": 2}
SEASON_PREFIX = "season:"


class Webhook(BaseModel):
    """Its fields' names are stored."""

    url: str = Field(repr=False)
    format: WebhookFormat


@dataclass(frozen=True, slots=True)
class League:
    code: str
    name: str
    members: list[str]
    """In the order of joining."""
    removed: list[str]
    given_roles: dict[str, Role]
    applicants: list[str]
    settings: dict[str, str]

    @property
    def owners(self) -> list[str]:
        """If none was made one, it is the moderator or else the member of longest standing."""
        for role in ("owner", "moderator"):
            if holders := [member for member in self.members if self.given_roles.get(member) == role]:
                return holders if role == "owner" else holders[:1]
        return self.members[:1]

    @property
    def needs_approval(self) -> bool:
        return "approval" in self.settings

    @property
    def webhook(self) -> Webhook | None:
        return Webhook.model_validate_json(text) if (text := self.settings.get("webhook")) else None

    @property
    def seasons(self) -> list[Season]:
        """The latest first."""
        stored = (text for name, text in self.settings.items() if name.startswith(SEASON_PREFIX))
        return sorted(
            map(Season.model_validate_json, stored), key=lambda each: (each.first, each.id), reverse=True
        )

    def roles(self) -> dict[str, Role]:
        given = {member: self.given_roles.get(member, "member") for member in self.members}
        return given | dict.fromkeys(self.owners, "owner")

    def is_moderator(self, player: str) -> bool:
        return _RANKS[self.roles().get(player)] > 0

    def require_member(self, player: str) -> None:
        require(player not in self.removed, Refusal.REMOVED_FROM_LEAGUE)
        if player not in self.members:
            raise RefusedError(
                Refusal.AWAITING_APPROVAL if player in self.applicants else Refusal.FOR_MEMBERS
            )

    def require_moderator(self, player: str) -> None:
        require(self.is_moderator(player), Refusal.FOR_MODERATORS)

    def require_owner(self, player: str) -> None:
        require(player in self.owners, Refusal.FOR_OWNERS)

    def require_above(self, player: str, other: str) -> None:
        roles = self.roles()
        require(self.is_moderator(player), Refusal.OWNER_REMOVES)
        require(_RANKS[roles[player]] > _RANKS[roles.get(other)], Refusal.OUTRANKED)
