"""A regex is compiled only when it is used."""

import re
from unittest.mock import patch

from urlcrack.text.patterns import lazy_pattern


def test_a_lazy_pattern_is_compiled_on_first_use_and_keeps_its_flags():
    with patch.object(re, "compile", wraps=re.compile) as compiling:
        pattern = lazy_pattern("a+", re.IGNORECASE)
        assert not compiling.called
        assert [pattern.findall("Aa b a") for _ in range(2)] == [["Aa", "a"]] * 2
        assert compiling.call_count == 1
