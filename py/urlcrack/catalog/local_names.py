"""Names under public top-level domains that lead into a private network."""

# They and their subdomains answer with a loopback address, for developers' own machines.
LOOPBACK_DOMAINS = frozenset(
    {
        *("localtest.me", "lvh.me", "vcap.me", "fuf.me", "lacolhost.com", "localho.st", "localhost.direct"),
        *("local.gd", "localdev.me", "fbi.com", "yoogle.com", "ddev.site", "lndo.site", "docksal.site"),
        *("localhost.localstack.cloud", "local.sisteminha.com", "spoofed.burpcollaborator.net"),
    }
)
# They answer with whatever address a subdomain spells: in decimal, in hexadecimal, or as IPv6 with hyphens.
WILDCARD_DNS_DOMAINS = frozenset(
    {"nip.io", "sslip.io", "xip.io", "xip.name", "traefik.me", "local-ip.sh", "backname.io"}
)
# They answer with one address, and then with another.
REBINDING_DOMAINS = frozenset({"rbndr.us", "1u.ms", "rebind.network", "rebind.it"})
# A home router or a cloud's own resolver answers for these.
PRIVATE_DOMAINS = frozenset(
    {
        *("fritz.box", "routerlogin.net", "routerlogin.com", "tplinkwifi.net", "router.asus.com"),
        *("metadata.goog", "metadata.tencentyun.com", "metadata.packet.net", "metadata.platformequinix.com"),
        "internal.cloudapp.net",
    }
)
# The Public Suffix List has these top-level domains, but they name no server on the web.
SPECIAL_TLDS = frozenset({"arpa", "onion"})
# Their subdomains spell a public address backwards.
REVERSE_NAME_DOMAINS = frozenset({"bc.googleusercontent.com"})
