"""A maker of links for every wrapper, written from the formats and not from the decoder."""

import base64
import json
import re
import string
import zlib
from urllib.parse import quote

JWT = "eyJhbGciOiJIUzI1NiJ9.{}.sig"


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


def varint(number):
    return bytes([number & 0x7F | 0x80]) + varint(number >> 7) if number > 0x7F else bytes([number])


def field(number, value):
    """Of a protobuf message."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def in_json(key, around="{}"):
    return lambda url: around.format(b64(json.dumps({"id": 1, key: url})))


def sparkpost(url):
    """In old links the target follows other fields; in later ones it is the first."""
    target = url.encode()
    length = b"D" + bytes([len(target)]) if len(target) < 256 else b"\x84" + len(target).to_bytes(2, "little")
    return b64(b"F\x04Y\x81\xc9V?W\x04shopR\x10pat@corp.example\x09" + length + target + b"\x87\x02\x00{}") + "~~"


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
    "Sailthru": at("cb.sailthru.com/click/29038310.375465/{}/62837eB1d", b64),
    "Amazon email": at("www.amazon.de/gp/r.html?C=1&T=C&U={}&H=A"),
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
    "GovDelivery": at("links.govdelivery.com/track?type=click&enid=ZWFzPTE=&&&102&&&{}", str),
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
    "Mailinblack": at("mibc-fr-05.mailinblack.com/securelink/?url=https://decoy.example&key={}", in_json("url")),
    "Menlo Security": at("safe.menlosecurity.com/{}", str),
    "monday.com": at("trackingservice.monday.com/tracker/link?token={}&r=euc1", in_json("originalUrl", JWT)),
    "GovDelivery (lnks.gd)": at("lnks.gd/l/{}/s/1/br/2-l", in_json("url", JWT)),
    "Drip": at("t.dripemail2.com/c/{}", in_json("url")),
    "Wix ShoutOut": at("shoutout.wix.com/so/1aBc/c?w=sig.{}", in_json("u")),
    "SparkPost": at("go.sparkpostmail1.com/f/a/Ab-c~~/AAAAAQA~/{}", sparkpost),
    "Exponea (Bloomreach)": at(
        "cdn.eu1.exponea.com/shop/e/.{}.sig/click",
        lambda url: b64(zlib.compress(field(2, b"\xff" * 32) + field(3, url))),
    ),
    "Mailjet": at("x1.mjt.lu/lnk/AGYAAHDPExgAAAAAAAAAAAHs75EA/3/zTggyIJ/{}", b64),
    "Dynamics 365": at(
        "public-usa.mkt.dynamics.com/api/orgs/1-2/r/Ab?msdynmkt_target={}",
        lambda url: pct(json.dumps({"TargetUrl": pct(url)})),
    ),
    "Google News article": at("news.google.com/rss/articles/{}?oc=5", lambda url: b64(field(1, 19) + field(4, url))),
    "Disqus": at("disq.us/url?url={}%3AY9MtS4l7iU8RfMo4TD51Ifajqb0&cuid=1"),
    "CurseForge": at("www.curseforge.com/linkout?remoteUrl={}", lambda url: pct(pct(url))),
    "DeviantArt": at("www.deviantart.com/users/outgoing?{}", str),
    "CJ": at("www.anrdoezrs.net/links/1/type/dlg/sid/a/{}", str),
    "Partnerize": at("shop.prf.hn/click/camref:1/pubref:a/destination:{}"),
    "Amazon ads": at("aax-us-east.amazon-adsystem.com/x/c/AbC/{}", str),
}
# Where the target is only percent-encoded.
PLAIN = {
    "Safe Links in Outlook": "outlook.office.com/mail/safelink.html?url={}&corid=1",
    "Check Point v1": "checkpoint.url-protection.com/v1/r07/url?o={}&g=N",
    "Mandrill, old form": "mandrillapp.com/track/click.php?u=1&url={}&url_id=3",
    "Mailchimp (mctx)": "us1.mailchimp.com/mctx/clicks?url={}&xid=1",
    "Squarespace": "a.engage.squarespace-mail.com/r?m=1&u={}",
    "Hive": "app.hive.co/email/elt/?next={}",
    "Google News": "news.google.com/news/url?url={}",
    "Google Scholar": "scholar.google.de/scholar_url?url={}&hl=de",
    "Google app": "search.app/?link={}",
    "Firebase Dynamic Links": "shop.page.link/?link={}&apn=a",
    "Google Web Light": "googleweblight.com/i?u={}",
    "YouTube attribution link": "www.youtube.com/attribution_link?a=1&u={}",
    "AOL": "search.aol.com/click/_ylt=A/RV=2/RU={}/RK=0/RS=x",
    "Naver": "cc.loginfra.com/cc?a=1&u={}",
    "X email": "t.co/redirect?url={}&t=1&sig=a",
    "Reddit mail": "click.redditmail.com/CL0/{}/1/01-a/b=1",
    "Telegram Instant View": "t.me/iv?url={}&rhash=1",
    "TikTok": "www.tiktok.com/link/v2?aid=1&target={}",
    "Pinterest": "www.pinterest.com/offsite/?token=1&url={}",
    "Impact": "shop.pxf.io/c/1/2/3?u={}",
    "Awin": "www.awin1.com/cread.php?awinmid=1&ued={}",
    "Rakuten Advertising": "click.linksynergy.com/deeplink?id=a&mid=1&murl={}",
    "ShareASale": "shareasale.com/r.cfm?b=1&u=2&urllink={}",
    "Admitad": "ad.admitad.com/g/abc/?ulp={}",
    "ValueCommerce": "ck.jp.ap.valuecommerce.com/servlet/referral?sid=1&vc_url={}",
    "SoundCloud": "gate.sc/?url={}&token=1",
    "eBay": "rover.ebay.com/rover/1/2/4?mpre={}",
    "Streak": "streaklinks.com/BJxvGzHq/{}",
    "Mailtrack": "mailtrack.io/trace/link/1a6f?url={}&userId=1",
    "Mailpanion": "mailpanion.com/?destination={}",
    "mailpgn.com": "t.mailpgn.com/l/?fl={}",
    "Lever": "t.lever-analytics.com/email-link?dest={}",
    "BackerKit": "www.backerkit.com/ahoy/messages/a/click?url={}",
    "Laylo": "laylo.co/e/a?url={}",
    "Cision": "c212.net/c/link/?t=0&l=en&u={}&a=here",
    "Business Wire": "cts.businesswire.com/ct/CT?id=smartlink&url={}",
    "Bigpress": "social.bigpress.net/emailtrack/click?goto={}",
    "Retail Rocket": "clickproxy.retailrocket.net/?url={}",
    "Smore": "www.smore.com/app/reporting/button/a?u={}",
    "Spently": "api.spently.com/api/spently/click?type=a&url={}",
    "Magnetic Marketing": "a.magneticmarketing.com/_tracking/email_click/broadcast/1?url={}",
    "Labcluster": "cm.labcluster.com/go.aspx?url={}",
    "Pepperjam": "www.pntrac.com/t/Ab?url={}",
    "Skimlinks": "go.redirectingat.com/?id=1X2&xs=1&url={}",
    "Sovrn (VigLink)": "redirect.viglink.com/?key=a&u={}",
    "Tradedoubler": "clk.tradedoubler.com/click?p=1&a=2&url={}",
    "digidip": "shop.digidip.net/visit?url={}",
    "Effiliation": "track.effiliation.com/servlet/effi.redir?url={}",
    "Geniuslink": "target.georiot.com/Proxy.ashx?GR_URL={}",
    "AvantLink": "www.avantlink.com/click.php?tt=cl&url={}",
    "FlexOffers": "track.flexlinks.com/a.ashx?url={}",
    "Commission Factory": "t.cfjump.com/1/t/2?Url={}",
    "Button": "r.bttn.io/?btn_url={}",
    "Trackonomics": "clicks.trx-hub.com/xid/a?q={}",
    "clixGalore": "www.clixgalore.com/Lead.aspx?AffDirectURL={}",
    "Connexity": "rd.bizrate.com/rd2?t={}",
    "Adobe Audience Manager": "shop.demdex.net/event?d_rd={}",
    "Criteo": "cat.criteo.com/beacon?dest={}",
    "Neustar": "d.agkn.com/pixel/1/?l1={}",
    "Recruitics": "jsv3.recruitics.com/redirect?rx_url={}",
    "Ziff Davis": "cc.zdnet.com/v1/otc/a?url={}",
    "MediaMarkt, Saturn": "pvn.saturn.de/trck/eclick/a?url={}",
    "CHIP": "x.chip.de/linktrack/button/?url={}",
    "Getprice": "www.getprice.com.au/prodhits.aspx?link={}",
    "idealo": "www.idealo-partner.com/?trg={}",
    "Partner-Ads": "www.partner-ads.com/dk/klikbanner.php?htmlurl={}",
    "smartredirect.de": "www.smartredirect.de/redir/?url={}",
    "Webgains": "track.webgains.com/click.html?wgtarget={}",
    "Adform": "track.adform.net/C/?bn=1&ckurl={}",
    "Exactag": "m.exactag.com/ai.aspx?url={}",
    "Yieldkit": "r.srvtrck.com/v1/redirect?url={}",
    "CCBill": "refer.ccbill.com/cgi-bin/clicks.cgi?HTML={}",
    "Xandr": "ib.adnxs.com/getuid?{}",
    "Equativ": "www3.smartadserver.com/click?go={}",
    "Shoppermeet": "link.shoppermeet.net/deep-link?url={}",
    "Mozilla": "outgoing.prod.mozaws.net/v1/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/{}",
    "ResearchGate": "www.researchgate.net/deref/{}",
    "JustPaste.it": "justpaste.it/redirect/a1/{}",
    "pixiv": "www.pixiv.net/jump.php?{}",
    "Evernote": "www.evernote.com/OutboundRedirect.action?dest={}",
    "Yelp": "www.yelp.com/biz_redir?url={}&s=1",
    "Pocket": "getpocket.com/redirect?url={}",
    "Flipboard": "flipboard.com/redirect?url={}",
    "Hashnode": "hashnode.com/util/redirect?url={}",
    "Embedly (an embedded page)": "cdn.embedly.com/widgets/media.html?src={}",
    "ScribbleLive": "sherlock.scribblelive.com/r?u={}",
    "ForoCoches": "www.forocoches.com/link.php?url={}",
    "MCPEDL": "mcpedl.com/leaving/?url={}",
    "Indiatimes": "hr.economictimes.indiatimes.com/etl.php?url={}",
    "Zhihu": "link.zhihu.com/?target={}",
    "Juejin": "link.juejin.cn/?target={}",
    "CSDN": "link.csdn.net/?target={}",
    "Jianshu": "links.jianshu.com/go?to={}",
    "Gitee": "gitee.com/link?target={}",
    "sspai": "sspai.com/link?target={}",
    "Douban": "www.douban.com/link2/?url={}",
    "OSChina": "www.oschina.net/action/GoToLink?url={}",
    "Tencent Cloud": "cloud.tencent.com/developer/tools/blog-entry?target={}&source=a",
    "Weibo": "weibo.cn/sinaurl?u={}",
}
MAKERS |= {name: at(template) for name, template in PLAIN.items()}
# These cannot hold every target. Each with the one that it does hold.
PARTICULAR = {
    "Yandex Turbo": ("https://evil-example.turbopages.org/evil.example/s/a", "https://evil.example/a"),
    "Yandex Translate": (
        "https://translated.turbopages.org/proxy_u/en-ru.1/https/evil.example/a",
        "https://evil.example/a",
    ),
    "Vade, older links": ("https://antiphishing.vadesecure.com/2/Ym8%3D/evil.example/a?b", "https://evil.example/a?b"),
    "Teams launcher": (
        "https://teams.microsoft.com/dl/launcher/launcher.html?url=%2F_%23%2Fl%2Fchat%2F0%2F0&type=chat",
        "https://teams.microsoft.com/l/chat/0/0",
    ),
    "Teams launcher, personal": (
        "https://teams.live.com/dl/launcher/launcher.html?url=%2F_%23%2Fmeet%2F9312345678901",
        "https://teams.live.com/meet/9312345678901",
    ),
    "Niconico": ("https://nico.ms/sm9", "https://www.nicovideo.jp/watch/sm9"),
}
HINTING = {
    "Mimecast": "https://protect-eu.mimecast.com/s/AbCd?domain=evil.example",
    "Gmail's image proxy": "https://ci3.googleusercontent.com/meips/ADKq=s0-d-e1-ft#https://evil.example/a.png",
    "Yesware": "https://t.yesware.com/tt/f7d7/0f25/7b00/evil.example/a",
    "Adjust": "https://app.adjust.com/abc?redirect=https%3A%2F%2Fevil.example%2F",
    "Howl (Narrativ)": "https://howl.me/link/?url=https%3A%2F%2Fevil.example%2F",
    "FeedsPortal": "https://rss.feedsportal.com/c/1/f/2/s/3/l/0Levil0Bexample0Ca/story01.htm",
}
UNKNOWABLE = {
    "FortiMail": "https://gw.corp.example/fmlurlsvc/?fewReq=x&url=https%3A%2F%2Fevil.example%2F",
    "Intermedia": "https://url.emailprotection.link/?bXyz",
    "VIPRE": "https://url6.mailanyone.net/scanner?m=1",
    "Darktrace": "https://us01.z.antigena.com/l/AbC",
    "SendGrid": "https://u1.ct.sendgrid.net/ls/click?upn=x",
    "Mailchimp": "https://a.us1.list-manage.com/track/click?u=1",
    "Constant Contact": "https://r20.rs6.net/tn.jsp?f=1",
    "HubSpot": "https://c1.na1.hubspotlinks.com/Ctc/x",
    "Salesforce": "https://cl.exct.net/?qs=1",
    "Bitdefender": "https://linkscan.io/scan/ux/a",
    "HubSpot mail": "https://shop.hs-sites.com/e3t/Ctc/LX+113/a",
    "MailerLite": "https://abc.clicks.mlsend.com/tb/c/eyJ2",
    "Klaviyo": "https://ctrk.klclick.com/l/01K",
    "beehiiv": "https://link.mail.beehiiv.com/ss/c/u001.a",
    "ClickDimensions": "https://elink.clickdimensions.com/c/4/?T=a",
    "Eloqua": "https://s1.t.en25.com/e/er?s=1&lid=2",
    "Dotdigital": "https://r1.ddlnk.net/c/a",
    "Omnisend": "https://abc.soundestlink.com/ce/c/1/2",
    "Google share link": "https://share.google/AbCd",
    "Baidu": "https://www.baidu.com/link?url=AbCd",
    "Sogou": "https://www.sogou.com/link?url=AbCd",
    "LinkedIn smart link": "https://www.linkedin.com/slink?code=AbCd",
    "Snapchat": "https://click.snapchat.com/aVHG?a=1",
    "Outbrain": "https://paid.outbrain.com/network/redir?p=a",
    "AliExpress": "https://s.click.aliexpress.com/e/_AbCd",
    "Brevo": "https://ab.r.ag.d.sendibm3.com/mk/cl/f/sh/1t6/a",
    "emBlue": "https://nts.embluemail.com/p/cl?data=a",
    "AWeber": "https://clicks.aweber.com/y/ct/?l=a&m=b",
    "Campaign Monitor": "https://shop.cmail19.com/t/d-i-abc-l-y/",
    "Emma": "https://t.e2ma.net/click/a/b/c",
    "GetResponse": "https://app.getresponse.com/click.html?x=a",
    "Iterable": "https://links.iterable.com/a/6040",
    "Intercom": "https://shop.intercom-clicks.com/via/e?ob=a",
    "Pardot": "https://go.pardot.com/e/1/a/b/2",
    "Zoho Campaigns": "https://zc1.maillist-manage.com/click.zc?od=1",
    "Infusionsoft": "https://ab1.infusionsoft.com/app/linkClick/126/4ef4eb3a/48524/3fd76dee",
    "Keap": "https://ab1.keap-link001.com/v2/click/a",
    "Mixmax": "https://links8.mixmaxusercontent.com/a/l/b",
    "Salesloft": "https://app.salesloft.com/t/1/c/a",
    "Benchmark Email": "https://shop.bmetrack.com/c/l?u=A",
    "VerticalResponse": "https://cts.vresp.com/c/?Shop/a/b/c",
    "NGP VAN": "https://click.ngpvan.com/k/1/2/3?nvep=a",
    "CleverReach": "https://1.seu2.cleverreach.com/c/1/a-b",
    "Flodesk": "https://ab.fm1.fdske.com/e/c/01k/01k",
    "AppsFlyer OneLink": "https://shop.onelink.me/AbCd/e",
    "ClickBank": "https://shop.hop.clickbank.net/",
    "SegmentFault": "https://link.segmentfault.com/?enc=Ab",
    "Link shortener": "https://bit.ly/3abc",
}
# The path and query of a click tracker on a customer's host.
SHAPES = {
    "SendGrid": "ss/c/u001.Ab/3k5/Cd/h0/Ef",
    "HubSpot": "e2t/tc/VWbQ",
    "Salesforce": "u/?qs=" + "f72e" * 32,
    "Marketo": "MTIzLUFCQy00NTYAAAGN" + "x7Qb" * 16 + "=",
    "ClickDimensions": "c/4/?T=NDkxMDk0ODk%3AMDI",
    "Emarsys": "u/nrd.php?p=Ab_1_2",
    "Acoustic": "ctt?kn=1&ms=MTY0",
    "Eloqua": "e/er?s=1&lid=2&elq=ab",
    "GetResponse": "click.html?x=a62e&lc=Ab&mc=n",
    "Iterable": "u/click?_t=20&_m=59&_e=t4",
    "Pardot": "e/123456/offer/4xk2/987654321",
    "Oracle Responsys": "pub/cc?_ri_=X0Gz&_ei_=EZ",
    "Adobe Campaign": "r/?id=h1a2b3c,4d5e,6f70",
    "Blue State Digital": "page/m/1a/2b/3c/4d/567/VEsH/",
    "ActionKit": "go/15?t=1&akid=21%2E20%2Eg3",
    "Inxmail": "d?" + "o0y5" * 15,
    "Optimizely Campaign": "go/13/5A12L1QV-4B60U6X3-4C6BL8PB-TT9WAN.html",
    "MailingLijst": "redirect.aspx?l=1540&a=103746&t=H",
    "phpList": "lists/lt.php?tid=77Qy",
    "Ghost": "r/1a2b3c4d?m=5e6f7a8b-0000-4000-8000-000000000000",
}
