"""One request in many logs: 10.0.0.5 asks for evil.example/pay?id=7 on 3 March 2026 at 10:00, and gets 302."""

import json
from base64 import b64encode, urlsafe_b64encode

URL = "https://evil.example/pay?id=7"
PLAIN = "http://evil.example/pay?id=7"
BARE = "evil.example/pay?id=7"
FRONT = "https://evil.example/"
UTC, LOCAL = "2026-03-03T10:00:00+00:00", "2026-03-03T10:00:00"
STAMP = "[03/Mar/2026:11:00:00 +0100]"
COMMON = f'10.0.0.5 - - {STAMP} "GET {URL} HTTP/1.1" 302 0'
SQUID = f"1772532000.000     50 10.0.0.5 TCP_MISS/302 400 GET {URL} ann HIER_DIRECT/203.0.113.9 text/html"

# Each with its link, time and status.
LINES = {
    "common": (COMMON, (URL, UTC, 302)),
    "vhost": (
        f'evil.example:443 10.0.0.5 - ann lee {STAMP} "GET /pay?id=7 HTTP/2.0" 302 0 "-" "Mozilla/5.0" 12 "10.0.0.9"',
        (URL, UTC, 302),
    ),
    "syslog": (f"<134>Mar  3 10:00:01 web1.corp.example nginx[12]: {COMMON}", (URL, UTC, 302)),
    "grep": (f"access.log.1:{COMMON}", (URL, UTC, 302)),
    "traefik": (f'{COMMON} "-" "curl/8" 7 "web@docker" "http://172.18.0.3:80" 1ms', (URL, UTC, 302)),
    "squid": (SQUID, (URL, UTC, 302)),
    "squid tunnel": (SQUID.replace(f"GET {URL}", "CONNECT evil.example:443"), (FRONT, UTC, 302)),
    "other port": (COMMON.replace(f"GET {URL}", "CONNECT evil.example:8443"), ("evil.example:8443", UTC, 302)),
    "any tunnel": ("2026-03-03 10:00:00 [10.0.0.5] CONNECT evil.example:443 allowed", (FRONT, LOCAL, None)),
    "own format": (f"{UTC} 10.0.0.5 {URL} 302 text/html", (URL, UTC, 302)),
    "alb": (
        "https 2026-03-03T10:00:00.000000Z app/lb/50dc 10.0.0.5:2817 10.0.0.1:80 0.0 0.1 0.0 302 302 0 57 "
        f'"GET {URL} HTTP/1.1" "curl/8" ECDHE TLSv1.2',
        (URL, UTC, 302),
    ),
    "haproxy": (
        "Mar  3 10:00:00 lb haproxy[7]: 10.0.0.5:368 [03/Mar/2026:10:00:00.000] web~ b/s1 0/0/0/0/0 302 283 - - ---- "
        '1/1/0/0/0 0/0 {evil.example|curl} "GET /pay?id=7 HTTP/1.1"',
        (BARE, LOCAL, 302),
    ),
    "envoy": (
        '[2026-03-03T10:00:00.000Z] "GET /pay?id=7 HTTP/2" 302 - 154 0 226 100 "10.0.0.5" "curl/8" "cc21" '
        '"evil.example" "tcp://10.0.2.1:80"',
        (BARE, UTC, 302),
    ),
    "istio": (
        '[2026-03-03T10:00:00.000Z] "GET /pay?id=7 HTTP/1.1" 302 - via_upstream - "-" 0 135 4 4 "-" "curl/8" "84961" '
        '"evil.example" "10.44.1.27:80" outbound|80||a 10.44.1.23:376 10.0.45.184:80 10.0.0.5:465 - default',
        (BARE, UTC, 302),
    ),
    "nginx errors": (
        "2026/03/03 10:00:00 [error] 1#1: *3 open() failed, client: 10.0.0.5, server: , "
        'request: "GET /pay?id=7 HTTP/1.1", host: "evil.example"',
        (BARE, LOCAL, None),
    ),
    "bind": (
        "03-Mar-2026 10:00:00.000 client @0x7f 10.0.0.5#5353 (evil.example): query: evil.example IN A + (10.0.0.1)",
        ("evil.example", LOCAL, None),
    ),
    "unbound": (f"{UTC} ns1 unbound[17]: [17:1] info: 10.0.0.5 evil.example. A IN", ("evil.example", UTC, None)),
    "pairs": (
        'date=2026-03-03 time=10:00:00 srcip=10.0.0.5 dstip=10.0.0.9 dstport=443 hostname="evil.example" url="/pay?id=7"',
        (URL, LOCAL, None),
    ),
    "cef": (
        r"CEF:0|V|P|1|2|Blocked|7|rt=1772532000000 src=10.0.0.5 suser=Ann Lee request=https://evil.example/pay?id\=7",
        (URL, UTC, None),
    ),
    "palo alto": (
        "1,2026/03/03 10:00:01,0162,THREAT,url,2562,2026/03/03 10:00:00,10.0.0.5,203.0.113.9,,,rule,,,ssl,vsys1,in,out,"
        f'e1,e2,log,2026/03/03 10:00:01,2,1,58444,443,0,0,0x5,tcp,alert,"{BARE}",(9999)',
        (URL, LOCAL, None),
    ),
    "json after a time": (
        '10:00:01 INFO {"ts":1772532000,"client_ip":"10.0.0.5","url":"https:\\/\\/evil.example\\/pay?id\\u003d7"}',
        (URL, UTC, None),
    ),
}

RECORDS = {
    "zeek http": (
        {"ts": 1772532000.0, "id.orig_h": "10.0.0.5", "id.resp_h": "10.0.0.9", "id.resp_p": 80, "method": "GET"}
        | {"host": "evil.example", "uri": "/pay?id=7", "status_code": 302},
        (PLAIN, UTC, 302),
    ),
    "zeek dns": (
        {"ts": UTC, "id.orig_h": "10.0.0.5", "id.resp_p": 53, "query": "evil.example", "answers": ["10.0.0.9"]},
        ("evil.example", UTC, None),
    ),
    "caddy": (
        {"ts": 1772532000.0, "msg": "handled request", "status": 302}
        | {"request": {"remote_ip": "10.0.0.5", "host": "evil.example", "uri": "/pay?id=7"}},
        (BARE, UTC, 302),
    ),
    "cloudflare": (
        {"ClientIP": "10.0.0.5", "ClientRequestHost": "evil.example", "ClientRequestURI": "/pay?id=7"}
        | {"ClientRequestScheme": "https", "EdgeStartTimestamp": 1772532000 * 10**9, "EdgeResponseStatus": 302},
        (URL, UTC, 302),
    ),
    "elasticsearch": (
        {
            "hits": {
                "hits": [
                    {
                        "_source": {"@timestamp": UTC, "source": {"ip": "10.0.0.5"}, "host": {"name": "web1"}}
                        | {"url": {"scheme": "https", "domain": "evil.example", "path": "/pay", "query": "id=7"}}
                        | {"log": {"file": {"path": "/var/log/a"}}, "http": {"response": {"status_code": 302}}}
                    }
                ]
            }
        },
        (URL, UTC, 302),
    ),
    "google cloud": (
        [{"timestamp": UTC, "httpRequest": {"requestUrl": URL, "remoteIp": "10.0.0.5", "serverIp": "10.0.0.9", "status": 302}}],
        (URL, UTC, 302),
    ),
    "zscaler": (
        {"event": {"datetime": "Tue Mar 3 10:00:00 2026", "ClientIP": "10.0.0.5", "protocol": "HTTPS", "url": BARE}
         | {"hostname": "evil.example", "refererURL": "None", "status": "302"}},
        (URL, LOCAL, 302),
    ),
    "suricata": (
        {"timestamp": "2026-03-03T10:00:00.000000+0000", "src_ip": "10.0.0.5", "dest_port": 443}
        | {"tls": {"sni": "evil.example"}},
        (FRONT, UTC, None),
    ),
    "aws waf": (
        {"timestamp": 1772532000000}
        | {"httpRequest": {"clientIp": "10.0.0.5", "headers": [{"name": "Host", "value": "evil.example"}]}
           | {"uri": "/pay", "args": "id=7"}},
        (BARE, UTC, None),
    ),
    "splunk": ({"result": {"_raw": SQUID, "_time": UTC, "host": "proxy1"}}, (URL, UTC, 302)),
    "splunk with fields": (
        {"result": {"_raw": SQUID, "_time": UTC, "src": "10.0.0.5", "url": URL, "status": "302"}},
        (URL, UTC, 302),
    ),
    "docker": ({"log": COMMON + "\n", "stream": "stdout", "time": UTC}, (URL, UTC, 302)),
}  # fmt: skip

IIS = """#Software: Microsoft Internet Information Services 10.0
#Date: 2026-03-03 09:00:00
#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port c-ip cs(User-Agent) cs-host sc-status
2026-03-03 10:00:00 10.0.0.1 GET /pay id=7 443 10.0.0.5 Mozilla/5.0+(Windows) evil.example 302
"""
CLOUDFRONT = """#Version: 1.0
#Fields: date time c-ip cs-method cs(Host) cs-uri-stem sc-status cs-uri-query x-host-header cs-protocol
2026-03-03\t10:00:00\t10.0.0.5\tGET\td111\t/pay\t302\tid=7\tevil.example\thttps
"""
BLUE_COAT = """#Date: 2026-03-03 00:00:00
#Fields: time c-ip sc-status cs-uri-scheme cs-host cs-uri-port cs-uri-path cs-uri-query cs(User-Agent)
10:00:00 10.0.0.5 302 https evil.example 443 /pay ?id=7 "Mozilla/5.0 (Windows NT 10.0)"
"""
ZEEK_HTTP = """#separator \\x09
#path\thttp
#fields\tts\tid.orig_h\tid.resp_h\tid.resp_p\tmethod\thost\turi\treferrer\tstatus_code
1772532000.000000\t10.0.0.5\t10.0.0.9\t8080\tGET\tevil.example\t/pay?id=7\t-\t302
#close\t2026-03-03-11-00-00
"""
ZEEK_SSL = """#fields\tts\tid.orig_h\tid.resp_h\tid.resp_p\tcipher\tserver_name
1772532000.000000\t10.0.0.5\t10.0.0.9\t443\tTLS_AES_128\tevil.example
"""
PROXY_CSV = """Web report

Event Time,User,Client IP,Server IP,Scheme,Host,Path,Query,Status Code
2026-03-03 10:00:00,ann,10.0.0.5,10.0.0.9,https,evil.example,/pay,id=7,302
"""
UMBRELLA = f'"2026-03-03 10:00:00","PC1","10.0.0.5","192.0.2.1","192.0.2.2","","ALLOWED","{URL}","","curl/8","302"\n'
TABLES = {
    "iis.log": (IIS, (URL, UTC, 302)),
    "cloudfront.log": (CLOUDFRONT, (URL, UTC, 302)),
    "blue coat": (BLUE_COAT, (URL, UTC, 302)),
    "http.log": (ZEEK_HTTP, (PLAIN, UTC, 302)),
    "http.tsv": (ZEEK_HTTP, (BARE, UTC, 302)),
    "ssl.log": (ZEEK_SSL, (FRONT, UTC, None)),
    "proxy.csv": (PROXY_CSV, (URL, LOCAL, 302)),
    "proxy.txt": (PROXY_CSV.replace(",", ";"), (URL, LOCAL, 302)),
    "proxy.log": (PROXY_CSV.partition("\n\n")[2], (URL, LOCAL, 302)),
    "umbrella.csv": (UMBRELLA, (URL, UTC, 302)),
    "splunk.csv": (f'_time,host,_raw\n{UTC},proxy1,"{SQUID}"\n', (URL, UTC, 302)),
}

HTML = f'<a href="{URL}">https://bank.example/</a>'
EMAIL = f"From: a@example.org\nSubject: Invoice\nContent-Type: text/html\nContent-Transfer-Encoding: base64\n\n{b64encode(HTML.encode()).decode()}\n"
GMAIL_RAW = {"id": "18c", "raw": urlsafe_b64encode(EMAIL.encode()).decode()}
GMAIL_FULL = {
    "snippet": "https://evil.exam",
    "payload": {
        "mimeType": "multipart/alternative",
        "headers": [{"name": "From", "value": "a@example.org"}, {"name": "Subject", "value": "Invoice"}],
        "parts": [
            {
                "mimeType": "text/html",
                "headers": [{"name": "Content-Transfer-Encoding", "value": "quoted-printable"}],
                "body": {"data": urlsafe_b64encode(HTML.encode()).decode()},
            }
        ],
    },
}
GRAPH = {
    "subject": "Invoice",
    "sentDateTime": "2026-03-03T10:00:00Z",
    "from": {"emailAddress": {"name": "A", "address": "a@example.org"}},
    "body": {"contentType": "html", "content": HTML},
}


def as_json_lines(*records):
    return "".join(json.dumps(each) + "\n" for each in records)
