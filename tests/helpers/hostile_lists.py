"""A host list of each format, and long runs of what could make its reader slow."""

from urlcrack import HostList

# Each is cut in two where the runs go.
LISTS = {
    "plain": ("a.example # why\n192.0.2.0 - 192.0.2.9\nhttps://b.example/x?y=1#z\n", "\n"),
    "hosts": ("127.0.0.1 localhost\n0.0.0.0 a.example ", "b.example\n"),
    "Adblock": ("[Adblock Plus 2.0]\n@@||ok.a.example^$doc,domain=~b.example\nn.example##.ad\n||a.example", "^\n"),
    "dnsmasq": ("server=/ok.a.example/#\naddress=/a.example/", "b.example/0.0.0.0\n"),
    "Unbound": ('server:\nlocal-zone: "a.example" redirect\nlocal-data: "', 'a.example A 0.0.0.0"\n'),
    "RPZ": ("$ORIGIN rpz.\n@ SOA a. b. ( 1 2 3 4 5 )\n24.0.2.0.192.rpz-ip CNAME .\n", "a.example CNAME .\n"),
    "table": ('type,value,port,start,end\ndomain,"a.example",80,192.0.2.1,192.0.2.9\n', "url,http://b.example/x\n"),
    "JSON": ('{"allow": ["b.example"], "block": [{"url": "http://a.example/x"}, "', 'c.example"]}'),
    "STIX": ('{"type": "bundle", "objects": [{"type": "indicator", "pattern": "[url:value = \'a.example\'', ']"}]}'),
    "MISP": ('{"Event": {"Attribute": [{"type": "domain|ip", "to_ids": true, "value": "a.example|', '::1"}]}}'),
}
LIST_RUNS = [
    *" \t\n\"',;$#*^|(/a",
    *("a.", "a-", "a:", "1.", "$a,", '",', ',"\n', "a.b ", "a,b\n", "a.b,c\n1,2,3\n", "url,ip\n", "!\n", "@@||a.b^\n"),
]


def cases():
    for name, (start, end) in LISTS.items():
        for run in LIST_RUNS:
            yield (
                f"list, {name} {run!r}",
                lambda size, start=start, run=run, end=end: HostList(start + run * (size // len(run)) + end),
            )
