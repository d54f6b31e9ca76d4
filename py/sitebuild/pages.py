"""index.html as the hosted page and as the single file, each with its Content-Security-Policy."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping

from sitebuild.environment import ROOT

_HEAD = re.compile(r"<!-- head -->.*?<!-- /head -->", re.DOTALL)
_UNBUILT = re.compile(r"<!-- unbuilt -->.*?<!-- /unbuilt -->\s*", re.DOTALL)
# Python's workers come from data: and blob: URLs, because only then do they inherit this policy.
_POLICY = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; worker-src data: {workers}; "
    "script-src 'wasm-unsafe-eval' {scripts}; {rest}"
)


def encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()


def digest(data: bytes) -> str:
    return "sha256-" + encoded(hashlib.sha256(data).digest())


def _page(policy: str, head: list[str], release: Mapping[str, object], tail: str = "") -> bytes:
    tags = [f'<meta http-equiv="Content-Security-Policy" content="{policy}">', *head]
    tags.append(f'<script type="application/json" id="release">{json.dumps(release)}</script>')
    template = _UNBUILT.sub("", (ROOT / "index.html").read_text(encoding="utf-8"))
    return _HEAD.sub(lambda _: "\n".join(tags), template).replace("</body>", tail + "</body>").encode()


def hosted_page(folder: str, sizes: Mapping[str, int]) -> bytes:
    rest = "style-src 'self'; font-src 'self'; img-src 'self'; manifest-src 'self'; connect-src 'self'"
    head = [
        f'<link rel="stylesheet" href="{folder}/style.css">',
        f'<link rel="icon" href="{folder}/icon.svg">',
        '<link rel="manifest" href="manifest.webmanifest">',
        f'<script defer src="{folder}/too-old.js"></script>',
        f'<script type="module" src="{folder}/main.js"></script>',
    ]
    return _page(
        _POLICY.format(workers="'self' blob:", scripts="'self'", rest=rest),
        head,
        {"folder": folder, "sizes": sizes},
    )


def single_file(files: Mapping[str, bytes], sizes: Mapping[str, int], licenses: bytes) -> bytes:
    def inline(match: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{encoded(files[match[1]])}")'

    style = re.sub(r'url\("([^"]+\.woff2)"\)', inline, files["style.css"].decode())
    guard, script = files["too-old.js"].decode(), files["main.js"].decode()
    scripts = " ".join(f"'{digest(each.encode())}'" for each in (guard, script))
    rest = f"style-src '{digest(style.encode())}'; font-src data:; img-src data:; connect-src 'none'"
    head = [
        f"<style>{style}</style>",
        f'<link rel="icon" href="data:image/svg+xml;base64,{encoded(files["icon.svg"])}">',
    ]
    assets = {name: files[name] for name in sizes} | {"licenses.txt": licenses}
    tail = [f"<script>{guard}</script>", f'<script type="module">{script}</script>']
    tail += [f'<script type="application/gzip" id="{name}">{encoded(data)}</script>' for name, data in assets.items()]
    return _page(
        _POLICY.format(workers="", scripts=scripts, rest=rest),
        head,
        {"folder": None, "sizes": sizes},
        "\n".join(tail),
    )
