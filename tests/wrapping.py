"""A maker of links for every wrapper, written from the formats and not from the decoder."""

import base64
import json
import re
import string
import zlib
from urllib.parse import quote


def pct(text):
    return quote(text, safe="")


def b64(data):
    return base64.urlsafe_b64encode(data if isinstance(data, bytes) else data.encode()).decode().rstrip("=")


def packed(text):
    return b64(zlib.compress(text.encode()))


def proofpoint_v2(url):
    return pct(url).replace("-", "%2D").replace("_", "%5F").replace("%2F", "_").replace("%", "-")


def proofpoint_v3(url):
    lengths = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
    odd = re.compile(rb"[^A-Za-z0-9:/.?=&-]{1,65}")
    body = odd.sub(lambda run: b"*" if len(run[0]) == 1 else b"**" + lengths[len(run[0]) - 2].encode(), url.encode())
    return f"{body.decode()}__;{b64(b''.join(odd.findall(url.encode())))}!!Org!sig$"


def schemeless(url):
    return url.replace("https://", "s/", 1) if url.startswith("https://") else url.removeprefix("http://")


def translate_proxy(url):
    scheme, host, rest = re.fullmatch(r"(https?)://([^/]+)(.*)", url).groups()
    rest, mark, fragment = rest.partition("#")
    return f"https://{host.replace('-', '--').replace('.', '-')}.translate.goog{rest}{'&' if '?' in rest else '?'}_x_tr_sch={scheme}{mark}{fragment}"


def at(template, pack=pct):
    return lambda url: "https://" + template.replace("{}", pack(url))


MAKERS = {
    "Microsoft Safe Links": at("gcc02.safelinks.protection.office365.us/ap/t-59584e83/?url={}&data=05"),
    "Safe Links in Teams": at(
        "teams.public.onecdn.static.microsoft/evergreen-assets/safelinks/2/atp-safelinks.html?url={}"
    ),
    "Proofpoint v1": at("urldefense.proofpoint.com/v1/url?u={}&k=x&r=y"),
    "Proofpoint v2": at("urldefense.com/v2/url?u={}&d=x", proofpoint_v2),
    "Proofpoint v3": at("urldefense.us/v3/__{}", proofpoint_v3),
    "Proofpoint Isolation": at("urlisolation.com/browser?traceToken=1;https://decoy.example&url={}"),
    "Barracuda": at("linkprotect.cudasvc.com/url?a={}&c=E"),
    "Cisco Secure Email": at("secure-web.cisco.com/1Ab/{}"),
    "Sophos": at(
        "us-east-2.protection.sophos.com?d=decoy.example&u={}",
        lambda url: base64.b64encode(url.encode()).decode(),
    ),
    "Trend Micro": at("cas5-0-urlprotect.trendmicro.com/wis/clicktime/v1/query?url={}"),
    "Symantec": at("clicktime.symantec.com/3Ab?u={}"),
    "Trellix (FireEye)": at("protect2.fireeye.com/v1/url?k=1&u={}"),
    "Check Point (Avanan)": at("url.avanan.click/v2/___{}___.YXAz", lambda url: url.replace("://", ":/", 1)),
    "INKY": at(
        "shared.outlook.inky.com/link?domain=decoy.example&t=h.{}.sig",
        lambda url: packed(json.dumps({"url": url})),
    ),
    "Egress (KnowBe4)": at("links.us1.defend.egress.com/Warning?Domain=corp.example&Base64Url={}", packed),
    "Forcepoint": at(
        "webdefence.global.blackspider.com/urlwrap/?q={}&Z",
        lambda url: b64(b"\x01" + zlib.compress(f"a\0{url}\0b".encode())),
    ),
    "Libraesva": at("urlsand.esvalabs.com/?u={}&e=1&h=2"),
    "EdgePilot": at("link.edgepilot.com/s/1a/Bc?u={}"),
    "Trustwave": at("scanmail.trustwave.com/?c=1&u={}"),
    "Topsec": at("scanner.topsec.com/?d=1&u={}"),
    "Zix": at("link.zixcentral.com/u/1a/Bc?u={}"),
    "Hornetsecurity": at("atpscan.global.hornetsecurity.com/?d=x&u={}"),
    "Vade": at("antiphishing.vadesecure.com/safeproxy/v4?f=1&u={}"),
    "TitanHQ": at("linklock.titanhq.com/analyse?url={}"),
    "Amazon SES": at("abc.r.eu-west-1.awstrack.me/L0/{}/1/01-ab/x=1"),
    "Mandrill": at(
        "mandrillapp.com/track/click/1/x?p={}", lambda url: b64(json.dumps({"p": json.dumps({"url": url})}))
    ),
    "Mailgun": at("email.mailgun.net/c/{}", lambda url: packed(f"d=1&l={pct(url)}")),
    "Postmark": at(
        "click.pstmrk.it/{}/a/b",
        lambda url: f"3{'s' if url.startswith('https') else 't'}/{pct(url.partition('://')[2])}",
    ),
    "ActiveCampaign": at("x.lt.acemlnb.com/Prod/link-tracker?redirectUrl={}&a=1", lambda url: b64(pct(url))),
    "Customer.io": at("e.customeriomail.com/e/c/{}/sig", lambda url: b64(json.dumps({"href": url}))),
    "Kit": at("click.convertkit-mail2.com/a/b/{}", b64),
    "Substack": at("substack.com/redirect/2/{}.sig", lambda url: b64(json.dumps({"e": url}))),
    "iContact": at("click.icptrack.com/icp/relay.php?r=1&destination={}"),
    "GovDelivery": at("links.govdelivery.com/track?type=click&url={}"),
    "Google redirect": at("www.google.co.uk/url?sa=t&q=search+terms&url={}"),
    "Google AMP": at("www.google.com/amp/{}", schemeless),
    "AMP cache": at("x-example.cdn.ampproject.org/c/{}", schemeless),
    "Google Translate": at("translate.google.com/translate?sl=auto&u={}"),
    "Google Translate proxy": translate_proxy,
    "Google ads": at("www.googleadservices.com/pagead/aclk?sa=L&adurl={}"),
    "DoubleClick": at("adclick.g.doubleclick.net/ddm/clk?adurl={}"),
    "YouTube": at("www.youtube.com/redirect?event=x&q={}"),
    "Bing": at("www.bing.com/ck/a?!&&u=a1{}&ntb=1", b64),
    "Yahoo": at("r.search.yahoo.com/_ylt=A/RV=2/RU={}/RK=2/RS=x"),
    "DuckDuckGo": at("duckduckgo.com/l/?uddg={}&rut=1"),
    "Facebook": at("l.messenger.com/l.php?u={}&h=A"),
    "Instagram, Threads": at("l.instagram.com/?u={}&e=A"),
    "LinkedIn": at("www.linkedin.com/safety/go?url={}"),
    "Slack": at("slack-redir.net/link?url={}"),
    "Reddit": at("out.reddit.com/t3_a?url={}"),
    "Steam": at("steamcommunity.com/linkfilter/?url={}"),
    "Medium": at("medium.com/r/?url={}"),
    "VK": at("vk.com/away.php?to={}"),
    "Tumblr": at("t.umblr.com/redirect?z={}&t=1"),
    "Bluesky": at("go.bsky.app/redirect?u={}"),
    "GMX, WEB.DE, mail.com": at("deref-gmx.net/mail/client/dereferrer/?redirectUrl={}"),
    "Referrer hider": at("href.li/?{}", str),
    "Wayback Machine (an archived copy)": at("web.archive.org/web/20200102030405/{}", str),
}
UNKNOWABLE = {
    "FortiMail": "https://gw.corp.example/fmlurlsvc/?fewReq=x&url=https%3A%2F%2Fevil.example%2F",
    "Mimecast": "https://protect-eu.mimecast.com/s/AbCd?domain=evil.example",
    "Intermedia": "https://url.emailprotection.link/?bXyz",
    "VIPRE": "https://url6.mailanyone.net/scanner?m=1",
    "Darktrace": "https://us01.z.antigena.com/l/AbC",
    "SendGrid": "https://u1.ct.sendgrid.net/ls/click?upn=x",
    "Mailchimp": "https://a.us1.list-manage.com/track/click?u=1",
    "Constant Contact": "https://r20.rs6.net/tn.jsp?f=1",
    "HubSpot": "https://c1.na1.hubspotlinks.com/Ctc/x",
    "Salesforce": "https://cl.exct.net/?qs=1",
    "Mailjet": "https://x.mjt.lu/lnk/A",
    "Link shortener": "https://bit.ly/3abc",
}
