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
from urlcrack.bridge.late_packs import packs

packs.add_rest("/rest.zip", "/rest")
from urlcrack.bridge.scan.page_runner import PageRunner

_handle = packs.with_pack_requests(_handle)

def install(worker):
    _session.runner = PageRunner(worker)

def unpack(data):
    packs.unpack(data.to_bytes())

note_added = packs.note_added
`;
