"""What schemes mean, and their default ports."""

from typing import NamedTuple

# https://url.spec.whatwg.org/#special-scheme
SPECIAL_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443, "ftp": 21, "file": None}
WEB = frozenset({"http", "https"})


class Scheme(NamedTuple):
    meaning: str
    port: int | None = None


_SPECIAL_MEANINGS = {
    "http": "A web address, not encrypted",
    "https": "A web address, encrypted in transit",
    "ws": "A WebSocket, not encrypted",
    "wss": "A WebSocket, encrypted in transit",
    "ftp": "File transfer, not encrypted",
    "file": "A file on this computer or on a network share",
}
SCHEMES = {name: Scheme(meaning, SPECIAL_PORTS[name]) for name, meaning in _SPECIAL_MEANINGS.items()} | {
    "about": Scheme("A page of the browser itself"),
    "acct": Scheme("A user's account"),
    "amqp": Scheme("A message broker", 5672),
    "amqps": Scheme("A message broker, encrypted in transit", 5671),
    "blob": Scheme("Data held in the browser's memory by a page"),
    "callto": Scheme("A call"),
    "cid": Scheme("A part of the same email"),
    "data": Scheme("Content carried in the link itself"),
    "facetime": Scheme("A FaceTime call"),
    "ftps": Scheme("File transfer, encrypted in transit", 990),
    "geo": Scheme("A place"),
    "git": Scheme("A Git repository, not encrypted", 9418),
    "gopher": Scheme("A Gopher resource", 70),
    "gs": Scheme("An object in Google Cloud Storage"),
    "imap": Scheme("A mailbox", 143),
    "imaps": Scheme("A mailbox, encrypted in transit", 993),
    "intent": Scheme("Opens an Android app"),
    "javascript": Scheme("Script that runs in the current page"),
    "jdbc": Scheme("A Java database connection"),
    "ldap": Scheme("A directory", 389),
    "ldaps": Scheme("A directory, encrypted in transit", 636),
    "magnet": Scheme("A file named by its hash, for peer-to-peer download"),
    "mailto": Scheme("A new email"),
    "mariadb": Scheme("A MariaDB database", 3306),
    "mongodb": Scheme("A MongoDB database", 27017),
    "mongodb+srv": Scheme("A MongoDB cluster, found through DNS"),
    "mqtt": Scheme("An MQTT broker", 1883),
    "mssql": Scheme("A SQL Server database", 1433),
    "mysql": Scheme("A MySQL database", 3306),
    "nfs": Scheme("A network file system", 2049),
    "otpauth": Scheme("The secret of a one-time password"),
    "postgres": Scheme("A PostgreSQL database", 5432),
    "postgresql": Scheme("A PostgreSQL database", 5432),
    "redis": Scheme("A Redis database", 6379),
    "rediss": Scheme("A Redis database, encrypted in transit", 6379),
    "rtsp": Scheme("A media stream", 554),
    "s3": Scheme("An object in Amazon S3"),
    "sftp": Scheme("File transfer over SSH", 22),
    "sip": Scheme("An internet call", 5060),
    "sips": Scheme("An internet call, encrypted in transit", 5061),
    "smb": Scheme("A Windows file share", 445),
    "sms": Scheme("A new text message"),
    "smtp": Scheme("An email server", 25),
    "sqlserver": Scheme("A SQL Server database", 1433),
    "ssh": Scheme("A remote shell or repository", 22),
    "tel": Scheme("A telephone number"),
    "telnet": Scheme("A remote terminal, not encrypted", 23),
    "urn": Scheme("A name, not a place"),
    "vbscript": Scheme("Script that runs in old Microsoft programs"),
    "view-source": Scheme("The source of another page"),
    "xmpp": Scheme("A chat address"),
}


def is_form_encoded(scheme: str | None) -> bool:
    """Whether a + in the query is a space."""
    return scheme is None or scheme in SPECIAL_PORTS or scheme == "magnet"


def scheme_named(name: str) -> Scheme | None:
    """Also knows `jdbc:postgresql`, `postgresql+psycopg` and `git+ssh` by their parts."""
    if name in SCHEMES:
        return SCHEMES[name]
    pieces = name.replace("+", ":").split(":")
    return next((SCHEMES[piece] for piece in reversed(pieces) if piece in SCHEMES), None)


def default_port(name: str | None) -> int | None:
    scheme = scheme_named(name) if name else None
    return scheme.port if scheme else None
