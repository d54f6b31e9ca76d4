"""Which value of a repeated parameter the real servers' libraries take."""

import subprocess

from sitebuild.oracles.programs import in_debian
from urlcrack.catalog.repeats import TAKERS, Taken

_QUERY = "a=first&a=last"
_EXPRESS = f"console.log(JSON.stringify(require('express')().get('query parser fn')('{_QUERY}').a))"
_DJANGO = f"import django.conf as c, django.http as h; c.settings.configure(); print(h.QueryDict('{_QUERY}')['a'])"
_COMMANDS = {
    "Go": "go run repeat.go",
    "Java servlets": "java -XX:-UsePerfData -cp /usr/share/java/tomcat11-embed-core.jar Repeat.java",
    "PHP": f"""php -r 'parse_str("{_QUERY}", $query); echo $query["a"];'""",
    "Django": f'python3 -c "{_DJANGO}"',
    "Express": f'NODE_PATH=/usr/share/nodejs node -e "{_EXPRESS}"',
    "ASP.NET": "mcs -r:System.Web Repeat.cs && mono Repeat.exe",
}
_PRINTED = {Taken.FIRST: "first", Taken.LAST: "last", Taken.LIST: '["first","last"]', Taken.JOINED: "first,last"}


def wrong_claims() -> list[str]:
    """The servers that do not take what the catalog says."""
    return [
        server
        for taken, servers in TAKERS.items()
        for server in servers
        if subprocess.check_output(in_debian(_COMMANDS[server]), text=True).strip() != _PRINTED[taken]
    ]
