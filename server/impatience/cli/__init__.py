"""The `impatience` command."""

import typer

from impatience.cli import moderate
from impatience.cli.arena import arena
from impatience.cli.backup import backup, restore
from impatience.cli.deal import deal
from impatience.cli.doctor import doctor
from impatience.cli.downgrade import downgrade
from impatience.cli.schema import schema
from impatience.cli.serve import serve
from impatience.cli.service import service
from impatience.cli.solve import solve
from impatience.cli.verify import verify
from impatience.cli.widen import widen
from impatience.cli.win_rates import win_rates

app = typer.Typer(
    help="Multiplayer solitaire races.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    serve,
    service,
    doctor,
    deal,
    verify,
    solve,
    arena,
    backup,
    restore,
    widen,
    downgrade,
    win_rates,
    schema,
):
    app.command()(command)
app.add_typer(moderate.app, name="moderate")


def main() -> None:
    app(prog_name="impatience")
