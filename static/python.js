// How Python is set up, for the worker and for the build's memory snapshot alike.

// Python gets none of JavaScript's globals, so it has no way to reach the network.
export const ENVIRONMENT = { jsglobals: {}, env: { PYTHONDONTWRITEBYTECODE: "1" } };

export const CORE = `
import gc
from urlcrack.bridge import Session, handle as _handle

_session = Session()

# A scan makes millions of objects and no cycles.
gc.set_threshold(100_000)

def handle(request, data=None):
    return _handle(_session, request, None if data is None else data.to_bytes())
`;

export const ADD_REST = `
import json, pathlib, sys, zipfile
from urlcrack.bridge.late_packs import packs
from urlcrack.bridge.scanning_host import install

zipfile.ZipFile("/rest.zip").extractall("/rest")
sys.path.append("/rest")
packs.watch_imports(json.loads(pathlib.Path("/rest/late.json").read_text()))
_handle = packs.asking(_handle)

def unpack(data):
    packs.unpack(data.to_bytes(), "/rest")

settle = packs.settle
`;
