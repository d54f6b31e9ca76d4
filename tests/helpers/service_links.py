"""Links in the shapes that real services and frameworks give them, with made-up values. Model-labelled.

In a shape, `{hex32}` is a random value of that alphabet and length. One with `!` is a secret, and one with `=` is public.
"""

import random
import re
import string
import uuid
from typing import NamedTuple

_ALPHABETS = {
    "hex": "0123456789abcdef",
    "num": string.digits,
    "low": string.ascii_lowercase + string.digits,
    "up": string.ascii_uppercase + string.digits,
    "mix": string.ascii_letters + string.digits,
    "url": string.ascii_letters + string.digits + "-_",
}

WITH_SECRETS = {
    "Django": "https://app.example/accounts/reset/MTI/{low6}-{!hex32}/",
    "django-allauth": "https://app.example/accounts/confirm-email/MQ:{mix6}:{!url43}/",
    "Devise": "https://app.example/users/password/edit?reset_password_token={!url20}",
    "Rails": "https://app.example/passwords/{!mix60}--{!hex40}/edit",
    "Laravel": "https://app.example/reset-password/{!hex64}?email=bob%40corp.example",
    "Laravel, verifying": "https://app.example/email/verify/12/{!hex40}?expires=1900000000&signature={!hex64}",
    "WordPress": "https://app.example/wp-login.php?action=rp&key={!mix20}&login=bob",
    "Drupal": "https://app.example/user/reset/7/1700000000/{!url43}/login",
    "Symfony": "https://app.example/reset-password/reset/{!mix40}",
    "Phoenix": "https://app.example/users/log-in/{!url43}",
    "Discourse": "https://forum.example/session/email-login/{!hex32}",
    "Discourse, inviting": "https://forum.example/invites/{!mix10}",
    "Ghost": "https://blog.example/members/?token={!url32}&action=signin",
    "Nextcloud": "https://cloud.example/index.php/s/{!mix15}",
    "GitLab": "https://gitlab.com/-/invites/{!url20}?invite_type=initial_email",
    "GitHub": "https://github.com/password_reset/{!up64}?auto=true",
    "Firebase": "https://a.firebaseapp.com/__/auth/action?mode=resetPassword&oobCode={!url54}",
    "Auth0": "https://a.eu.auth0.com/u/reset-verify?ticket={!mix32}#",
    "Okta": "https://a.okta.com/signin/reset-password/{!url20}",
    "Okta, welcoming": "https://a.okta.com/welcome/{!url20}",
    "Supabase": "https://a.supabase.co/auth/v1/verify?token={!hex56}&type=magiclink",
    "a single-page app": "https://app.example/#/verify/{!num6}",
    "an app": "myapp://reset/{!mix12}",
    "Slack, inviting": "https://join.slack.com/t/corp/shared_invite/zt-{low9}-{!mix22}",
    "Slack, signing in": "https://corp.slack.com/z-app-{num10}-{num13}-{!hex64}?s=slack",
    "Trello": "https://trello.com/invite/b/{mix8}/ATTI{!hex32}/plans",
    "WhatsApp": "https://chat.whatsapp.com/{!mix22}",
    "Telegram": "https://t.me/+{!url16}",
    "Zoom": "https://corp.zoom.us/j/{=num11}?pwd={!mix30}.1",
    "Zoom, a recording": "https://corp.zoom.us/rec/share/{!url64}.{!url16}",
    "Teams": "https://teams.live.com/meet/{=num13}?p={!mix6}",
    "Webex": "https://corp.webex.com/corp/j.php?MTID=m{!hex32}",
    "Discord's webhook": "https://discord.com/api/webhooks/{num18}/{!url68}",
    "Mattermost's webhook": "https://chat.example/hooks/{!low26}",
    "Home Assistant's webhook": "https://home.example/api/webhook/{!url24}",
    "n8n's webhook": "https://n8n.example/webhook/{!uuid}",
    "Google Chat's webhook": "https://chat.googleapis.com/v1/spaces/{mix11}/messages?key=AIza{!url35}&token={!url43}",
    "Uptime Kuma": "https://status.example/api/push/{!mix10}?status=up",
    "Alchemy": "https://eth-mainnet.g.alchemy.com/v2/{!url32}",
    "Ankr": "https://rpc.ankr.com/eth/{!hex64}",
    "ExchangeRate-API": "https://v6.exchangerate-api.com/v6/{!hex24}/latest/USD",
    "Pirate Weather": "https://api.pirateweather.net/forecast/{!mix32}/45.4,-75.6",
    "Weather Underground": "https://api.wunderground.com/api/{!hex16}/conditions/q/CA/Berkeley.json",
    "Sentry": "https://{!hex32}@o1.ingest.sentry.io/42",
    "Google Calendar": "https://calendar.google.com/calendar/ical/bob%40corp.example/private-{!hex32}/basic.ics",
    "Canvas": "https://a.instructure.com/feeds/calendars/user_{!mix40}.ics",
    "YouTube's stream key": "rtmp://a.rtmp.youtube.com/live2/{!low4}-{!low4}-{!low4}-{!low4}",
    "a BitTorrent tracker": "https://tr.example/{!low32}/announce.php",
    "Stripe": "https://invoice.stripe.com/i/acct_{mix16}/live_{!mix80}?s=em",
    "Shopify": "https://shop.example/{num11}/orders/{!hex32}/authenticate?key={!hex32}",
    "Calendly": "https://calendly.com/cancellations/{!uuid}",
    "Bitwarden Send": "https://send.bitwarden.com/#{url22}/{!url22}",
    "One-Time Secret": "https://onetimesecret.com/secret/{!low31}",
    "Mailchimp": "https://a.us7.list-manage.com/unsubscribe?u={=hex25}&id={=hex10}&e={!hex10}",
    "Dropbox": "https://www.dropbox.com/scl/fi/{=low21}/a.pdf?rlkey={!low25}&dl=1",
    "OneDrive": "https://onedrive.live.com/download?cid={=up16}&resid={=up16}%21107&authkey=!{!mix15}",
    "MEGA": "https://mega.nz/file/{=mix8}#{!url43}",
    "Firebase Storage": "https://firebasestorage.googleapis.com/v0/b/a.appspot.com/o/{=mix20}.html?alt=media&token={!uuid}",
    "Outlook's calendar": "https://outlook.office365.com/owa/calendar/{!hex32}@corp.example/{!hex50}/calendar.ics",
    "IPTV": "http://tv.example:8080/live/bob/{!mix10}/1234.ts",
    "A camera": "https://cam.example/login.cgi?loginuse=admin&loginpas={!mix8}",
    "Subsonic": "https://media.example/rest/ping?u=bob&p={!mix9}",
    "Trojan": "trojan://{!mix12}@node.example:443",
    "A wallet": "https://wallet.example/import?mnemonic={!low12}",
    "Signing in at once": "https://app.example/autologin/{!hex12}",
}
WITH_PUBLIC_IDS = {
    "A user's page": "https://forum.example/posts?u=bob&p={=num4}",
    "Figma": "https://www.figma.com/file/{=mix22}/Invoice",
    "Google's viewer": "https://docs.google.com/viewer?srcid={=url33}",
    "Google My Maps": "https://www.google.com/maps/d/viewer?mid={=url33}",
    "Smartsheet": "https://app.smartsheet.com/b/form/{=hex32}",
    "Qualtrics": "https://corp.qualtrics.com/jfe/form/SV_{=mix15}",
    "Arweave": "https://arweave.net/{=url43}",
    "Google Drive": "https://drive.google.com/file/d/{=url33}/view?usp=sharing",
    "Google Drive, a folder": "https://drive.google.com/drive/u/0/folders/{=url33}",
    "Google Drive, a download": "https://drive.usercontent.google.com/download?id={=url33}&export=download",
    "Google Forms": "https://docs.google.com/forms/d/e/1FAIpQLS{=url48}/viewform",
    "Google Slides": "https://docs.google.com/presentation/d/e/2PACX-{=url80}/pub?start=false",
    "Google Drawings": "https://docs.google.com/drawings/d/{=url44}/preview",
    "Google Apps Script": "https://script.google.com/macros/s/AKfycb{=url66}/exec",
    "Google Apps Script, a domain's": "https://script.google.com/a/macros/corp.example/s/AKfycb{=url66}/exec",
    "Looker Studio": "https://lookerstudio.google.com/reporting/{=uuid}",
    "a short link to a form": "https://forms.gle/{=mix17}",
    "a short link to a map": "https://maps.app.goo.gl/{=mix17}",
    "Microsoft Forms": "https://forms.cloud.microsoft/pages/responsepage.aspx?id={=url80}&route=shorturl",
    "Customer Voice": "https://customervoice.microsoft.com/Pages/ResponsePage.aspx?id={=url80}",
    "Sway": "https://sway.cloud.microsoft/{=mix16}?ref=Link",
    "SharePoint": "https://corp-my.sharepoint.com/:b:/g/personal/bob_corp_example/E{=url45}?e={mix6}",
    "OneDrive": "https://1drv.ms/b/c/{=hex16}/E{=url45}",
    "consent phishing": "https://login.microsoftonline.com/{=uuid}/oauth2/v2.0/authorize?client_id={=uuid}&scope=Mail.Read",
    "WeTransfer": "https://wetransfer.com/downloads/{=hex32}20260102030405/{=hex6}",
    "Box": "https://app.box.com/s/{=low32}",
    "Adobe Acrobat": "https://acrobat.adobe.com/id/urn:aaid:sc:EU:{=uuid}",
    "DocuSign": "https://na4.docusign.net/Member/PowerFormSigning.aspx?PowerFormId={=uuid}&env=na4&acct={=uuid}",
    "Canva": "https://www.canva.com/design/{=mix11}/{=url22}/view",
    "Notion": "https://corp.notion.site/Invoice-{=hex32}",
    "Airtable": "https://airtable.com/app{=mix14}/shr{=mix14}",
    "HubSpot Forms": "https://share.hsforms.com/{=url28}",
    "Zoho Forms": "https://forms.zohopublic.com/corp/form/Help/formperma/{=url43}",
    "IPFS": "https://ipfs.io/ipfs/bafybei{=low52}",
    "a page in a bucket": "https://pub-{=hex32}.r2.dev/{=mix20}/index.html",
    "a file in a bucket": "https://storage.googleapis.com/{=low20}/{=mix20}.pdf",
    "Discord": "https://cdn.discordapp.com/attachments/{=num19}/{=num19}/{=mix18}.pdf",
    "a commit": "https://github.com/corp/tool/commit/{=hex40}",
    "a gist": "https://gist.github.com/bob/{=hex32}",
    "a playlist": "https://www.youtube.com/playlist?list=PL{=url32}",
    "a post": "https://x.com/bob/status/{=num19}",
    "a Chrome extension": "https://chromewebstore.google.com/detail/helper/{=low32}",
    "VirusTotal": "https://www.virustotal.com/gui/file/{=hex64}",
    "a phishing kit": "https://shop.example/wp-content/{=hex32}/login.php",
    "a program": "https://cdn.example/{=hex32}/{=mix16}.exe",
    "a port": "https://token.auth.example:{=num4}/owa/session/index",
}


class Filled(NamedTuple):
    url: str
    secrets: list[str]
    public: list[str]


def filled(shape, seed=0):
    chance, marked = random.Random(f"{shape}{seed}"), {"!": [], "=": [], "": []}

    def value(slot):
        mark, alphabet, length = slot.groups()
        if alphabet == "uuid":
            text = str(uuid.UUID(int=chance.getrandbits(128), version=4))
        else:
            text = "".join(chance.choices(_ALPHABETS[alphabet], k=int(length)))
        marked[mark].append(text)
        return text

    return Filled(re.sub(r"\{([!=]?)([a-z]+)([0-9]*)\}", value, shape), marked["!"], marked["="])
