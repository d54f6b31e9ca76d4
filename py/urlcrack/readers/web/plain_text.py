"""The text of an HTML document, in the lines that its markup gives it. Styles are not applied."""

from urlcrack.readers.web.document import parse
from urlcrack.readers.web.nodes import TEXT, Node
from urlcrack.readers.web.visibility import BLOCKS, CODE


def plain_text(html: str) -> str:
    pieces: list[str] = []
    # The nearest block around each node, and around the last text.
    block_of: dict[Node, Node] = {}
    last_block = None
    for node in parse(html.replace("\r\n", "\n").replace("\r", "\n"), runs_scripts=False).nodes:
        block = block_of[node] = node if node.name in BLOCKS else block_of.get(node.parent, node)
        if node.name == "br":
            pieces.append("\n")
        elif node.name in ("td", "th"):
            pieces.append(" ")
        elif node.name == TEXT and node.parent.name not in CODE:
            if block is not last_block and not node.data.isspace():
                pieces.append("\n")
                last_block = block
            pieces.append(node.data if block.name == "pre" else node.data.replace("\n", " "))
    return "".join(pieces)
