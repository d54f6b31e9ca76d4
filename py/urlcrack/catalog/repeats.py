"""What servers make of a query parameter that comes more than once, when a program asks for it by name."""

from urlcrack.text.vocabulary import Vocabulary


class Taken(Vocabulary):
    FIRST = "first"
    LAST = "last"
    LIST = "list"
    JOINED = "joined"


# Through Request.FormValue, getParameter, $_GET, request.GET, req.query and Request.QueryString.
TAKERS = {
    Taken.FIRST: ("Go", "Java servlets"),
    Taken.LAST: ("PHP", "Django"),
    Taken.LIST: ("Express",),
    Taken.JOINED: ("ASP.NET",),
}
