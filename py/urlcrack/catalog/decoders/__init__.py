"""What the values in a link decode to. A decoder is a function under `@decoder` in one of these modules."""

from urlcrack.catalog.decoders import documents, encodings, times
from urlcrack.catalog.decoders.record import Decoder, Shape

_ALL = [each for module in (documents, times, encodings) for each in vars(module).values() if isinstance(each, Decoder)]
_ALL.sort(key=lambda each: each.is_last_resort)
# In order of trial.
DECODERS = {shape: [each.decode for each in _ALL if shape in each.shapes] for shape in Shape}
