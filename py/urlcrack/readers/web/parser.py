"""JustHTML's tree of a document, with the line of each node.

Where it keeps lines, JustHTML turns markup that a browser drops into text: `<![if x]>`, `<?xml ?>`, a late doctype, a
tag without its end. That would pass for a link's text, and it has no public option against it.
"""

import re
from typing import Any

from justhtml.parser.engine import ParseEngine, compile_raw_engine_plan

from urlcrack.readers.web.references import DROPPED

# Text cannot start like this.
_MARKUP = re.compile(r"<[!?/A-Za-z]")


class _Engine(ParseEngine):
    def _append_text(self, raw: str, source_pos: int | None = None) -> None:
        if _MARKUP.match(raw):
            self._append_comment(DROPPED + raw, source_pos)
        else:
            super()._append_text(raw, source_pos)


def parsed_tree(html: str, runs_scripts: bool) -> Any:
    plan = compile_raw_engine_plan(False, runs_scripts)
    return _Engine(
        html, fragment=False, scripting_enabled=runs_scripts, plan=plan, track_node_locations=True, track_tag_spans=True
    ).parse()
