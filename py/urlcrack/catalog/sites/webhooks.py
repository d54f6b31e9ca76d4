"""Services whose webhook or API endpoint is a link with a secret in its path."""

from urlcrack.catalog.sites.site import VENDOR, Site

ZAPIER = Site("Zapier", "hooks.zapier.com", VENDOR, secret_paths=(r"/hooks/\w+/\d+/([\w,]+)",))
IFTTT = Site("IFTTT", "maker.ifttt.com", VENDOR, secret_paths=(r"/(?:trigger/[^/]+/(?:json/)?with/key|use)/([\w-]+)",))
MAKE = Site("Make", "hook.*.make.com hook.integromat.com", VENDOR, secret_paths=(r"/(\w{16,})",))
FEISHU = Site(
    "Feishu, Lark", "open.feishu.cn open.larksuite.com", VENDOR, secret_paths=(r"/open-apis/bot/(?:v2/)?hook/([\w-]+)",)
)
HEALTHCHECKS = Site("Healthchecks", "hc-ping.com", VENDOR, secret_paths=(r"/([\w-]{16,})",))
NETLIFY = Site("Netlify", "api.netlify.com", VENDOR, secret_paths=(r"/build_hooks/(\w+)",))
VERCEL = Site("Vercel", "api.vercel.com", VENDOR, secret_paths=(r"/v1/integrations/deploy/\w+/(\w+)",))
PAGERDUTY = Site("PagerDuty", "events.pagerduty.com", VENDOR, secret_paths=(r"/integration/(\w+)",))
INFURA = Site("Infura", "*.infura.io", VENDOR, secret_paths=(r"(?:/ws)?/v3/(\w{16,})",))
ALCHEMY = Site("Alchemy", "*.g.alchemy.com *.alchemyapi.io", VENDOR, secret_paths=(r"(?:/nft)?/v[23]/([\w-]{16,})",))
QUICKNODE = Site("QuickNode", "*.quiknode.pro", VENDOR, secret_paths=(r"/(\w{16,})",))
