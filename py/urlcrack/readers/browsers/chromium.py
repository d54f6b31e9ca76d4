"""The History file of Chrome, Edge, Brave and the other browsers that are built on Chromium."""

from collections.abc import Iterator

from urlcrack.readers.browsers.records import (
    CHROMIUM_TIME,
    UNIX_SECONDS,
    Browser,
    History,
    Page,
    file_name,
    text_of,
    visit_place,
)
from urlcrack.readers.databases.tables import Database, Row
from urlcrack.readers.events import Event, Link
from urlcrack.readers.visits import Visit, VisitKind

# In the table visit_source.
_SYNCED = 0


def _chains(database: Database) -> dict[object, list[str]]:
    """By a download's number, the URL that was asked for, then each that it redirected to."""
    rows = database.rows("downloads_url_chains", "id", "chain_index", "url")
    chains: dict[object, list[str]] = {}
    for _, download, _, url in sorted(rows, key=lambda row: row[2] if isinstance(row[2], int) else 0):
        if text := text_of(url):
            chains.setdefault(download, []).append(text)
    return chains


def _downloads(database: Database, mentioned: dict[str, str]) -> Iterator[Link]:
    chains = _chains(database)
    # Before it kept chains, Chromium had the URL in this table, and counted seconds.
    clock = UNIX_SECONDS if database.has("downloads", "url") else CHROMIUM_TIME
    columns = "url", "start_time", "target_path", "full_path", "referrer", "tab_url", "tab_referrer_url"
    for number, own_url, start, path, old_path, *others in database.rows("downloads", *columns):
        place, time, name = f"download {number}", clock.time(start), file_name(path or old_path)
        pages = [text for text in map(text_of, others) if text]
        for page in pages:
            mentioned.setdefault(page, f"{place}, referrer")
        referrer = pages[0] if pages else None
        chain = chains.pop(number, [])
        if not chain and (only := text_of(own_url)):
            chain = [only]
        for step, url in enumerate(chain):
            where = f"{place}, redirect {step}" if step else place
            yield Link(url, where, visit=Visit(VisitKind.DOWNLOAD, time, None, name, referrer))
            referrer = url
    for lost, chain in chains.items():
        yield from (Link(url, f"download {lost!s:.20}", visit=Visit(VisitKind.DOWNLOAD)) for url in chain)


def _read(database: Database) -> Iterator[Event]:
    history = History(
        CHROMIUM_TIME,
        database.rows("urls", "url", "title", "last_visit_time"),
        database.rows("visits", "url", "visit_time", "from_visit", "opener_visit", "external_referrer_url"),
    )
    synced = {number for number, source in database.rows("visit_source", "source") if source == _SYNCED}
    # Referrers that the file gives as text, each with its first place.
    mentioned: dict[str, str] = {}

    def link_of(page: Page, row: Row) -> Link:
        number, _, time, previous, opener, external = row
        referrer = history.url_of(previous or opener)
        if external and (text := text_of(external)):
            mentioned.setdefault(text, f"visit {number}, referrer")
            referrer = referrer or text
        visit = Visit(VisitKind.PAGE, CHROMIUM_TIME.time(time), None, page.title, referrer)
        return Link(page.url, visit_place(number, number in synced), visit=visit)

    yield from history.visit_events(link_of)
    known = {page.url for page in history.pages.values()}
    for link in _downloads(database, mentioned):
        known.add(link.url)
        yield link
    yield from history.unvisited_links()
    yield from (Link(url, where) for url, where in mentioned.items() if url not in known)


CHROMIUM = Browser(
    lambda database: database.has("urls", "url", "last_visit_time") and database.has("visits", "url", "visit_time"),
    _read,
    r"meta|urls|visits|visit_source|visited_links|downloads\w*|segment\w+|keyword_search_terms|presentation"
    r"|cluster\w+|\w+_annotations|\w+_sync_metadata|journey\w+|edge_\w+",
)
