"""Services that send email and count clicks."""

from urlcrack.catalog.sites.site import (
    ADGUARD,
    ANY_PATH,
    BRAVE,
    CLEARURLS,
    DEBOUNCE,
    SAMPLES,
    UNCONFIRMED,
    Need,
    OwnTrackers,
    Site,
    Trackers,
    each,
    found_at,
    tracker,
)
from urlcrack.catalog.unpacking import (
    RAW_URL,
    base64,
    dotted_field,
    form_key,
    in_path,
    json_key,
    param,
    pct,
    pct_if_encoded,
    text,
    to_the_end,
    zlib,
)


def _postmark_scheme(rest: str) -> str:
    kind, _, target = rest.partition("/")
    return target if RAW_URL.match(target) else f"http{'s' if 's' in kind else ''}://{target}"


def _subscriber(names: str, source: str = "") -> Trackers:
    return Trackers("Newsletter subscriber id", names, source, name_recipient=True)


def _mailing(names: str, source: str = "") -> Trackers:
    return Trackers("Id of a mailing or of a link in it", names, source, name_recipient=True)


MANDRILL = Site(
    "Mandrill",
    ".mandrillapp.com",
    SAMPLES,
    tracker(
        "/track/click/", param("p"), (pct, base64, json_key("p"), json_key("url")), anywhere=True, shares_host=True
    ),
    tracker(r"/track/click\.php\Z", param("url"), name="Mandrill, old form", shares_host=True),
)
MAILGUN = Site(
    "Mailgun",
    "email.mailgun.net email.mailgun.org email.mg*.substack.com",
    SAMPLES,
    tracker("/c/eJ", in_path(r"\A/c/([^/]+)"), (pct, base64, zlib, form_key("l")), anywhere=True),
)
POSTMARK = Site(
    "Postmark",
    "click.pstmrk.it track.pstmrk.it",
    SAMPLES,
    tracker("/[23][stm]{0,3}/", in_path(r"\A/(\w+/[^/]+)"), (pct, _postmark_scheme)),
)
ACTIVECAMPAIGN = Site(
    "ActiveCampaign",
    each("*.acemln{}.com", "a b c d") + " *.lt.emlnk.com " + each("*.lt.emlnk{}.com", "1 2 3 4 5 6 7 8 9"),
    SAMPLES,
    tracker(r"/Prod/link-tracker\Z", param("redirectUrl"), (pct, base64, text, pct_if_encoded), anywhere=True),
    Trackers("The recipient's encrypted address, for ActiveCampaign", "vgo_ee", BRAVE, name_recipient=True),
)
CUSTOMER_IO = Site(
    "Customer.io",
    "e.customeriomail.com",
    SAMPLES,
    tracker("/e/c/", in_path(r"\A/e/c/([^/]+)"), (pct, base64, json_key("href")), anywhere=True),
)
KIT = Site(
    "Kit",
    ".click.convertkit-mail.com .click.kit-mail.com "
    + each(".click.convertkit-mail{0}.com .click.kit-mail{0}.com", "2 3 4 5 6"),
    SAMPLES,
    tracker(r"(?:/[a-z0-9]++){2,3}/aHR0c[^/]*+\Z", in_path(r"/([^/]+)\Z"), (pct, base64, text), anywhere=True),
    _subscriber("ck_subscriber_id", BRAVE),
)
SUBSTACK = Site(
    "Substack",
    ".substack.com",
    SAMPLES,
    tracker("/redirect/", in_path(r"\A/redirect/2/([^./]+)"), (base64, json_key("e")), shares_host=True),
    OwnTrackers("Tells Substack who shared the link", "r triedredirect", UNCONFIRMED, path="/(?:pub/[^/]+/)?p/"),
    mailed_keys="token",
)
ICONTACT = Site(
    "iContact",
    "click*.icptrack.com",
    SAMPLES,
    tracker(r"/icp/(?:relay|rclick)\.php\Z", param("destination"), anywhere=True),
)
GOVDELIVERY = Site(
    "GovDelivery",
    "links.govdelivery.com",
    SAMPLES,
    tracker(r"/track\Z", to_the_end(r"/track\?[^#]*?&&&[0-9]++&&&"), ()),
    tracker(
        "/l/eyJ",
        in_path(r"\A/l/([^/]+)"),
        (dotted_field(1), base64, json_key("url")),
        name="GovDelivery (lnks.gd)",
        hosts="lnks.gd",
    ),
)
SENDGRID = Site(
    "SendGrid",
    "*.ct.sendgrid.net",
    SAMPLES,
    tracker(r"/(?:uni/)?(?:ls|wf)/click\Z", anywhere=True),
    tracker_shape=r"/(?:uni/)?(?:ss|mps2)/c/[^/]++/[^/]++/.",
)
MAILCHIMP = Site(
    "Mailchimp",
    "*.list-manage.com *.list-manage1.com *.list-manage2.com",
    SAMPLES,
    tracker("/track/click", shares_host=True),
    tracker(r"/mctx/clicks?\Z", param("url"), name="Mailchimp (mctx)", hosts="*.mailchimp.com", shares_host=True),
    Trackers("Mailchimp campaign or subscriber id", "mc_cid mc_eid mc_tc", CLEARURLS, name_recipient=True),
    OwnTrackers("Newsletter subscriber id", "e", BRAVE, name_recipient=True, hosts="mailchi.mp"),
    public_ids="u id",
    mailed_keys="e",
)
CONSTANT_CONTACT = Site("Constant Contact", "*.rs6.net", SAMPLES, tracker("/"))
HUBSPOT = Site(
    "HubSpot",
    "*.hubspotlinks.com *.hubspotlinksstarter.com *.hubspotlinksfree.com *.hs-sales-engage.com",
    SAMPLES,
    tracker("/"),
    tracker("/e3t/[BC]tc/", name="HubSpot mail", hosts="*.hs-sites.com", anywhere=True, shares_host=True),
    Trackers("HubSpot visitor or email id", "_hsenc _hsmi", BRAVE, name_recipient=True),
    Trackers("HubSpot visitor or email id", "__hstc __hssc __hsfp hsctatracking", BRAVE),
    Trackers("HubSpot ad details", "hsa_*", ADGUARD),
    tracker_shape="/e[12]t/(?:c|tc|sc2)/.",
)
SALESFORCE = Site(
    "Salesforce",
    "cl.exct.net cl.*.exct.net",
    SAMPLES,
    tracker("/"),
    _subscriber("sfmc_id et_rid", BRAVE),
    _mailing("sfmc_activityid et_cid et_lid", BRAVE),
    tracker_shape=r"/(?:u/)?\?qs=[\w%-]{60}",
)
MAILJET = Site(
    "Mailjet",
    "*.mjt.lu",
    SAMPLES,
    tracker(r"/lnk/[\w-]{20,}+/", in_path(r"/(aHR0c[^/]+)\Z"), (pct, base64, text), anywhere=True),
)
MARKETO = Site(
    "Marketo",
    "",
    BRAVE,
    Trackers("Marketo subscriber id", "mkt_tok", name_recipient=True),
    tracker_shape=r"/(?:dc/[^/]++/)?[MNO][\w-]{14}AAA[FG][\w-]{40}",
)
VERO = Site("Vero", "", BRAVE, _subscriber("vero_id vero_conv"))
OMEDA = Site("Omeda", "", BRAVE, _subscriber("oly_anon_id oly_enc_id"))
MAILERLITE = Site(
    "MailerLite",
    "*.clicks.mlsend.com click.mlsend.com click.mlsend2.com click.mailerlite.com",
    SAMPLES,
    tracker("/"),
    _subscriber("ml_subscriber ml_subscriber_hash ml_sub ml_sub_hash", BRAVE),
)
KLAVIYO = Site(
    "Klaviyo",
    ".klclick.com .klclick1.com .klclick2.com .klclick3.com",
    SAMPLES,
    tracker(ANY_PATH),
    _subscriber("_kx", ADGUARD),
    _subscriber("_ke", UNCONFIRMED),
)
DRIP = Site(
    "Drip",
    "t.dripemail2.com",
    SAMPLES,
    tracker("/c/", in_path(r"\A/c/(?:[\w-]+\.)?([\w=-]+)(?:\.[\w-]+)?\Z"), (base64, json_key("url"))),
    _subscriber("__s", BRAVE),
    Need(
        "it is too short for a subscriber id, and other sites use the name",
        ADGUARD,
        r"[?&]__s=(?![a-z0-9]{6})",
        "__s",
        anywhere=True,
    ),
)
BEEHIIV = Site("beehiiv", "link.mail.beehiiv.com", SAMPLES, tracker("/"), _subscriber("_bhlid", BRAVE))
BLACKBAUD = Site("Blackbaud", "", BRAVE, _subscriber("bbeml"))
BLUESHIFT = Site("Blueshift", "", ADGUARD, _subscriber("bsft_*"))
CLICKDIMENSIONS = Site(
    "ClickDimensions",
    "elinkeu.clickdimensions.com elink.clickdimensions.com",
    UNCONFIRMED,
    tracker("/"),
    _subscriber("_clde _cldee", ADGUARD),
    tracker_shape=r"/c/[0-9]/\?T=\w{8}",
)
EMARSYS = Site(
    "Emarsys",
    "",
    BRAVE,
    _subscriber("sc_customer sc_eh sc_uid"),
    _mailing("sc_lid sc_llid sc_src"),
    tracker_shape=r"/u/nrd\.php\?p=",
)
ONTRAPORT = Site("Ontraport", "", BRAVE, _subscriber("oft_*"), _mailing("oprtrack", ADGUARD))
SQUARESPACE = Site(
    "Squarespace",
    ".engage.squarespace-mail.com",
    BRAVE,
    tracker(r"/r\Z", param("u"), source=DEBOUNCE),
    _subscriber("ss_email_id"),
    _mailing("ss_campaign_* ss_source"),
)
HIVE = Site(
    "Hive",
    "app.hive.co",
    DEBOUNCE,
    tracker("/email/elt/", param("next"), shares_host=True),
    _subscriber("h_sid h_slt", BRAVE),
    Need("Hive's pages about an email use it", BRAVE, "/email/", "h_sid h_slt", anywhere=True),
    Need("Hive's own pages use it", BRAVE, names="h_sid h_slt", hosts="app.hive.co"),
)
ACOUSTIC = Site(
    "Acoustic",
    "",
    CLEARURLS,
    _subscriber("spuserid"),
    _mailing("spmailingid spjobid spreportid"),
    tracker_shape=r"/ctt\?(?:kn|ms?)=|/els/v[12]/[^/]++/.",
)
ELOQUA = Site(
    "Eloqua",
    "*.t.eloqua.com *.t.en25.com",
    SAMPLES,
    tracker(r"/e/er\Z", shares_host=True),
    _mailing("elqtrack elqtrackid elqaid elqat elqcampaignid", UNCONFIRMED),
    Need("Eloqua's redirector uses it", UNCONFIRMED, "^/e/e[rs]", "elq*", anywhere=True),
    tracker_shape=r"/e/er\?.*?\belq",
)
LISTRAK = Site("Listrak", "", UNCONFIRMED, _subscriber("trk_contact trk_sid"), _mailing("trk_msg trk_module"))
DOTDIGITAL = Site(
    "Dotdigital", "r1.ddlnk.net r2.ddlnk.net", UNCONFIRMED, tracker("/c/", shares_host=True), _subscriber("dm_i")
)
OMNISEND = Site(
    "Omnisend",
    "*.soundestlink.com",
    SAMPLES,
    tracker("/(?:ce/c|link)/", shares_host=True),
    _subscriber("omnisendcontactid", UNCONFIRMED),
)
BRONTO = Site("Bronto", "", UNCONFIRMED, _subscriber("_bta_tid _bta_c"))
TEXT_CAMPAIGNS = Site(
    "Text message campaigns",
    "",
    BRAVE,
    Trackers("Id of a text message or its recipient", "sms_click sms_source sms_uph", name_recipient=True),
)
ACTION_NETWORK = Site("Action Network", ".actionnetwork.org", BRAVE, found_at("source"))
