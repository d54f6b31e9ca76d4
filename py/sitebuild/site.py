"""Write dist/: the hosted site, and the single file."""

import hashlib
import json
import lzma
import shutil
import subprocess
from pathlib import Path

from sitebuild.bundling import bundle
from sitebuild.environment import CACHE, NODE_MODULES, ROOT, python_with
from sitebuild.pages import digest, hosted_page, single_file
from sitebuild.runtime import make_packs

DIST = ROOT / "dist"
STATIC = ROOT / "static"
_PYODIDE = NODE_MODULES / "pyodide"
_ZXING = NODE_MODULES / "zxing-wasm"
_ZXING_CPP = """It holds zxing-cpp, by Axel Waggershauser, Nu-book Inc. and the ZXing authors,
under the Apache License 2.0, whose text stands above as Apache-2.0.txt.
Source: https://github.com/zxing-cpp/zxing-cpp"""
# libdeflate's files are 4% smaller than zlib's. Only the build's own environment has it.
_GZIP = "import deflate, sys; sys.stdout.buffer.write(deflate.gzip_compress(sys.stdin.buffer.read(), int(sys.argv[1])))"
_FONTS = {"inter": "sans.woff2", "jetbrains-mono": "mono.woff2"}
# Cascade order. They are joined so that the page needs one request for them.
_STYLES = ("theme", "base", "controls", "crack", "crack-details", "crack-layout", "tools", "scan", "timeline")


def _compressed(data: bytes, level: int = 12) -> bytes:
    """Compressed here, since many static hosts compress nothing. The large, unchanging files are cached."""
    cached = CACHE / "gzip" / f"{hashlib.sha256(data).hexdigest()}-{level}"
    if cached.exists():
        return cached.read_bytes()
    command = [str(python_with("build")), "-c", _GZIP, str(level)]
    packed = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout
    if data.startswith(b"\0asm"):
        cached.parent.mkdir(exist_ok=True)
        cached.write_bytes(packed)
    return packed


def _late_pack(data: bytes) -> bytes:
    """Python unpacks these itself, so they can be xz, which keeps the single file a megabyte smaller than gzip."""
    cached = CACHE / "xz" / hashlib.sha256(data).hexdigest()
    if not cached.exists():
        cached.parent.mkdir(exist_ok=True)
        cached.write_bytes(lzma.compress(data))
    return cached.read_bytes()


def _worker() -> bytes:
    """With Pyodide's two modules inside it, since WebKit lets a worker from a data: URL import nothing."""
    # Without a name of its own, every stack frame would quote the whole URL.
    return (bundle("static/worker.js") + "//# sourceURL=urlcrack-worker.js\n").encode()


def _runtime(packs: Path) -> dict[str, bytes]:
    """Named .bin, so that no host adds a Content-Encoding and has the browser unpack them first."""
    sources = {
        "worker": _worker(),
        "lock": json.dumps(json.loads((_PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}).encode(),
        "wasm": (_PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "core": (packs / "core.zip").read_bytes(),
        "rest": (packs / "rest.zip").read_bytes(),
        "late-zxing": (_ZXING / "dist/reader/zxing_reader.wasm").read_bytes(),
    }
    late = {f"{pack.stem}.bin": _late_pack(pack.read_bytes()) for pack in sorted(packs.glob("late-*.zip"))}
    return {f"{name}.bin": _compressed(data) for name, data in sources.items()} | late


def _page_files() -> dict[str, bytes]:
    files = {name: (STATIC / name).read_bytes() for name in ("icon.svg", "too-old.js")}
    files["main.js"] = bundle("static/main.js").encode()
    files["style.css"] = b"\n".join((STATIC / "styles" / f"{name}.css").read_bytes() for name in _STYLES)
    for font, name in _FONTS.items():
        files[name] = (
            NODE_MODULES / "@fontsource-variable" / font / "files" / f"{font}-latin-wght-normal.woff2"
        ).read_bytes()
    return files


def _licenses(packs: Path) -> bytes:
    fonts = [
        f"===== {font} (font)\n\n{(NODE_MODULES / '@fontsource-variable' / font / 'LICENSE').read_text()}"
        for font in _FONTS
    ]
    notices = (Path(__file__).parent / "notices.txt").read_text(encoding="utf-8")
    zxing = f"===== zxing-wasm\n\n{(_ZXING / 'LICENSE').read_text()}\n{_ZXING_CPP}"
    return "\n\n".join([notices, (packs / "licenses.txt").read_text(encoding="utf-8"), zxing, *fonts]).encode()


def _manifest(folder: str) -> bytes:
    icons = [{"src": f"{folder}/icon.svg", "sizes": "any", "type": "image/svg+xml"}]
    app = {
        "name": "urlcrack",
        "short_name": "urlcrack",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        # By POST, which keeps what is shared out of the address. Only the service worker answers it.
        "share_target": {
            "action": "share",
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {
                "title": "title",
                "text": "text",
                "url": "url",
                "files": [{"name": "files", "accept": ["application/*", "image/*", "message/*", "text/*", ".eml"]}],
            },
        },
        "file_handlers": [
            {"action": "./", "accept": {"message/rfc822": [".eml"], "application/vnd.ms-outlook": [".msg"]}}
        ],
    }
    return json.dumps(app | {"background_color": "#f6f6f3", "theme_color": "#ffffff", "icons": icons}).encode()


def build() -> None:
    packs = make_packs()
    runtime, licenses = _runtime(packs), _licenses(packs)
    files = _page_files() | runtime
    sizes = {name: len(data) for name, data in runtime.items()}
    # Each release has a folder of its own, so that files of two releases can never mix.
    worker = (STATIC / "service-worker.js").read_bytes()
    folder = "r" + hashlib.sha256(b"".join([*files.values(), hosted_page("", sizes), worker])).hexdigest()[:12]
    site = {f"{folder}/{name}": data for name, data in files.items()}
    site |= {
        "index.html": hosted_page(folder, sizes),
        "manifest.webmanifest": _manifest(folder),
        "licenses.txt": licenses,
    }
    release = {"folder": folder, "files": {name: digest(data) for name, data in site.items()}}
    site["service-worker.js"] = f"self.RELEASE = {json.dumps(release)};\n".encode() + worker
    site[f"{folder}/snapshot.bin"] = _compressed((packs / "snapshot").read_bytes(), 6)
    site["urlcrack.html"] = single_file(files, sizes, _compressed(licenses))

    shutil.rmtree(DIST, ignore_errors=True)
    for name, data in site.items():
        (DIST / name).parent.mkdir(parents=True, exist_ok=True)
        (DIST / name).write_bytes(data)
    print(
        f"Built dist/ and dist/urlcrack.html ({len(site['urlcrack.html']) / 1e6:.1f} MB).",
        flush=True,
    )
