from hypothesis import given

from helpers.strategies import any_text
from urlcrack.catalog.parsers import all_models
from urlcrack.catalog.parsers.parser import Outcome


@given(any_text)
def test_a_model_reads_or_refuses_any_text_and_never_raises(text):
    for model in all_models():
        reading = model.read(text)
        assert reading.outcome == Outcome.READ or (reading.error and reading.host is None), model.name
