"""Services that send mail and count clicks."""

from urlcrack.catalog.sites.record import ANY_PATH, DECODERS, SAMPLES, TRACKING_LISTS, Purpose, Site, Wrapper, each
from urlcrack.catalog.unpacking import (
    RAW_URL,
    base64,
    form_key,
    in_path,
    json_key,
    param,
    pct,
    pct_if_encoded,
    text,
    zlib,
)


def _postmark_scheme(rest: str) -> str:
    kind, _, target = rest.partition("/")
    return target if RAW_URL.match(target) else f"http{'s' if 's' in kind else ''}://{target}"


MANDRILL = Site(
    "Mandrill",
    ".mandrillapp.com",
    SAMPLES,
    (
        Wrapper(
            Purpose.TRACKER, "/track/click/", param("p"), (pct, base64, json_key("p"), json_key("url")), anywhere=True
        ),
    ),
)
MAILGUN = Site(
    "Mailgun",
    "email.mailgun.net email.mailgun.org",
    SAMPLES,
    (Wrapper(Purpose.TRACKER, "/c/eJ", in_path(r"\A/c/([^/]+)"), (pct, base64, zlib, form_key("l")), anywhere=True),),
)
POSTMARK = Site(
    "Postmark",
    "click.pstmrk.it track.pstmrk.it",
    DECODERS,
    (Wrapper(Purpose.TRACKER, "/[23][st]{1,2}/", in_path(r"\A/(\w+/[^/]+)"), (pct, _postmark_scheme)),),
)
ACTIVECAMPAIGN = Site(
    "ActiveCampaign",
    each("*.acemln{}.com", "a b c d"),
    SAMPLES,
    (
        Wrapper(
            Purpose.TRACKER,
            r"/Prod/link-tracker\Z",
            param("redirectUrl"),
            (pct, base64, text, pct_if_encoded),
            anywhere=True,
        ),
    ),
)
CUSTOMER_IO = Site(
    "Customer.io",
    "e.customeriomail.com",
    DECODERS,
    (Wrapper(Purpose.TRACKER, "/e/c/", in_path(r"\A/e/c/([^/]+)"), (pct, base64, json_key("href")), anywhere=True),),
)
KIT = Site(
    "Kit",
    each("click.convertkit-{}.com", "mail mail2 mail3 mail4 mail5 mail6"),
    DECODERS,
    (Wrapper(Purpose.TRACKER, ANY_PATH, in_path(r"/([^/]+)\Z"), (pct, base64, text)),),
)
SUBSTACK = Site(
    "Substack",
    ".substack.com",
    DECODERS,
    (
        Wrapper(
            Purpose.TRACKER, "/redirect/", in_path(r"\A/redirect/2/([^./]+)"), (base64, json_key("e")), shares_host=True
        ),
    ),
)
ICONTACT = Site(
    "iContact",
    "click.icptrack.com",
    DECODERS,
    (Wrapper(Purpose.TRACKER, r"/icp/relay\.php\Z", param("destination"), anywhere=True),),
)
GOVDELIVERY = Site(
    "GovDelivery", "links.govdelivery.com", DECODERS, (Wrapper(Purpose.TRACKER, r"/track\Z", param("url")),)
)
SENDGRID = Site("SendGrid", "*.ct.sendgrid.net", SAMPLES, (Wrapper(Purpose.TRACKER, "/(?:ls|wf)/click"),))
MAILCHIMP = Site(
    "Mailchimp",
    "*.list-manage.com",
    SAMPLES,
    (Wrapper(Purpose.TRACKER, "/track/click", shares_host=True),),
    trackers={"Mailchimp campaign or subscriber id": "mc_cid mc_eid"},
)
CONSTANT_CONTACT = Site("Constant Contact", "*.rs6.net", DECODERS, (Wrapper(Purpose.TRACKER, "/"),))
HUBSPOT = Site(
    "HubSpot",
    "*.hubspotlinks.com",
    DECODERS,
    (Wrapper(Purpose.TRACKER, "/"),),
    trackers={"HubSpot visitor or mail id": "_hsenc _hsmi __hstc __hssc __hsfp hsctatracking"},
)
SALESFORCE = Site("Salesforce", "cl.exct.net cl.*.exct.net", DECODERS, (Wrapper(Purpose.TRACKER, "/"),))
MAILJET = Site("Mailjet", "*.mjt.lu", DECODERS, (Wrapper(Purpose.TRACKER, "/"),))
MARKETO = Site("Marketo", "", TRACKING_LISTS, trackers={"Marketo subscriber id": "mkt_tok"})
VERO = Site("Vero", "", TRACKING_LISTS, trackers={"Newsletter subscriber id": "vero_id vero_conv"})
OMEDA = Site("Omeda", "", TRACKING_LISTS, trackers={"Newsletter subscriber id": "oly_anon_id oly_enc_id"})
MAILERLITE = Site(
    "MailerLite", "", TRACKING_LISTS, trackers={"Newsletter subscriber id": "ml_subscriber ml_subscriber_hash"}
)
ADOBE_ADVERTISING = Site("Adobe Advertising", "", TRACKING_LISTS, trackers={"Adobe ad click id": "s_kwcid ef_id"})
MATOMO = Site(
    "Matomo",
    "",
    TRACKING_LISTS,
    trackers={
        "Campaign tag for Matomo": "mtm_source mtm_medium mtm_campaign mtm_keyword mtm_content mtm_cid "
        "pk_source pk_medium pk_campaign pk_kwd pk_keyword pk_content"
    },
)
