"""A kind of deal is a game and a grade. Its name is stored, in the pool's keys and in rooms."""

from impatience.protocol.terms import GradeChoice


def deal_kind(variant: str, grade: GradeChoice) -> str:
    return f"{variant}:{grade}"
