"""What the TLD of a domain says of its holder. The lists here are model-written."""

from urlcrack.catalog.tables import names_in
from urlcrack.catalog.words import word_set
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.suffixes import EXAMPLE_TLDS

# Where a brand that sells there is all but sure to hold its name.
LARGE_MARKETS = word_set("com de fr uk ca jp it es nl ch at be au nz se no dk fi ie br")
MARKETS = LARGE_MARKETS | word_set(
    "ae ar az ba bd bg bh bo by cl cn cr cy cz do dz ec ee eg ge gh gr gt hk hn hr hu id il in is jo ke kr kw kz lb lk "
    "lt lu lv ma mk mt mu mx my ng ni om pa pe ph pk pl pt py qa ro rs ru sa sg si sk sv th tn tr tw tz ua ug uy uz ve "
    "vn za"
)
_FOR_INDIVIDUALS = word_set("my.id biz.id web.id pp.ua")
# Only states, schools and banks get these, or the company that the TLD names.
_VETTED = word_set(
    "gov edu mil int bank google goog youtube microsoft apple amazon aws sbi barclays hsbc bradesco dhl fedex"
)
_VETTED_IN_A_COUNTRY = word_set("gov gob gouv govt go gv gc edu ac mil nic jus leg lg sch bank nhs")
_EXAMPLE_DOMAINS = word_set("example.com example.net example.org")


def is_abused(suffix: str) -> bool:
    """It is far more common among reported phishing sites than among honest ones."""
    return suffix in names_in("abused_tlds")


def is_market(suffix: str) -> bool:
    # Colombia's own sites are under com.co; bare .co is sold world-wide.
    return suffix == "com.co" or (suffix.rpartition(".")[2] in MARKETS and suffix not in _FOR_INDIVIDUALS)


def is_vetted(host: Host) -> bool:
    front, _, tld = (host.suffix_icann or "").rpartition(".")
    return tld in _VETTED or front.rpartition(".")[2] in _VETTED_IN_A_COUNTRY


def is_example(host: Host) -> bool:
    return host.suffix in EXAMPLE_TLDS or host.site in _EXAMPLE_DOMAINS
