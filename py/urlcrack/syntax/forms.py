"""The ways in which a text can stand for a URL."""

from urlcrack.text.vocabulary import Vocabulary

# The error of a value that has nothing wrong with it.
NOT_A_URL = "not-a-url"


class Form(Vocabulary):
    ABSOLUTE = "absolute"
    # A reference with the base that it was given.
    RESOLVED = "resolved"
    RELATIVE = "relative"
    # example.com/x, localhost:3100 or //host
    BARE_HOST = "bare-host"
    # git@host:owner/repo
    SCP = "scp"
    JDBC = "jdbc"
    # mongodb://a:1,b:2/
    HOST_LIST = "host-list"
    # A pasted token, SAML message or encoded text. `read` never gives it.
    VALUE = "value"
