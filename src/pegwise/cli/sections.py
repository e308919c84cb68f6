"""Help that is divided under headings, with the common options first."""

import click

from ..stdio.solver import SECTIONS, section_of


class Sectioned(click.Command):
    """A command whose options are listed in the sections that the solver has too."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {"Options": []} | {title: [] for title in SECTIONS}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (row := param.get_help_record(ctx)):
                rows[section_of(param.name or "") or "Options"].append(row)
        for title in filter(rows.get, rows):
            with formatter.section(title):
                formatter.write_dl(rows[title])
