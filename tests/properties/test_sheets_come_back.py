"""A source's cells come back equal, with each row's results beside them."""

import csv

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from helpers.spreadsheets import LINK, book_of, csv_rows, loaded, saved, text_of, with_results
from urlcrack.views.exports.safe_csv import would_run

PIECES = [*"ab1 0\"',;\t|\n=+-@(!£é", "\r\n", "SUM(", "02134", "<&"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
VALUES = st.one_of(TEXTS, st.integers(-999, 999), st.floats(-9, 9), st.booleans(), st.dates(), st.none())


def table(rows):
    return [["a", "url", "b"], *([first, f"{LINK}{number}", last] for number, (first, last) in enumerate(rows))]


@given(
    st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
@example([("£", ""), ("£", "")], "|", "cp1252", csv.QUOTE_MINIMAL)
def test_csv(rows, separator, encoding, quoting):
    # A cell of TSV with both tabs and lines can look just like two rows with a lone quote each.
    assume(separator != "\t" or not any("\t" in cell and "\n" in cell for row in rows for cell in row))
    source = table(rows)
    file = with_results(text_of(source, separator, quoting=quoting).encode(encoding))
    result = csv_rows(file.data, separator, encoding)
    assert [row[3] for row in result[1:]] == [row[1] for row in source[1:]]
    changed = [
        pair
        for old, new in zip(source, result, strict=True)
        for pair in zip(old, new, strict=False)
        if pair[0] != pair[1]
    ]
    assert len(changed) == file.guarded
    for old, new in changed:
        assert new.replace("'", "") == old.replace("'", "")
        assert any(would_run(old[start:]) for start in range(len(old)))
    assert not any(would_run(cell) for row in result for cell in row)


@settings(max_examples=settings().max_examples // 5)
@given(st.lists(st.tuples(VALUES, VALUES), min_size=1, max_size=5))
def test_xlsx(rows):
    source = saved(book_of(*table(rows)))
    before, after = (list(loaded(data).active.rows) for data in (source, with_results(source, "a.xlsx").data))

    def facts(sheet):
        return [[(cell.value, cell.data_type, cell.number_format) for cell in row[:3]] for row in sheet]

    assert facts(after) == facts(before)
    assert [row[3].value for row in after[1:]] == [row[1].value for row in before[1:]]
