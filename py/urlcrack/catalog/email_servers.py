"""Whose servers an email passes through, by the registrable domain in their names."""

from urlcrack.catalog.words import word_set

# Filters that take email in for their customers, and pass it on to the customer's own server.
GATEWAYS = word_set(
    "antispamcloud.com appriver.com barracudanetworks.com checkpoint.com cloud-sec-av.com cloudflare-email.net "
    "fireeyecloud.com fortimailcloud.com hornetsecurity.com inkyphishfence.com iphmx.com mailanyone.net "
    "mailcontrol.com messagelabs.com mimecast.co.za mimecast.com mxrecord.io mxthunder.net ppe-hosted.com "
    "pphosted.com retarus.com sophos.com spamexperts.com spamtitan.com trendmicro.com trendmicro.eu"
)
# Microsoft 365 moves email between these at public addresses. It takes email in only at *.mail.protection.* names.
MICROSOFT_365 = word_set("exchangelabs.com office365.com office365.us outlook.cn outlook.com")
# They send for many customers from the same addresses.
BULK_SENDERS = word_set(
    "amazonses.com constantcontact.com createsend.com emsmtp.com exacttarget.com hubspotemail.net hubspotstarter.net "
    "klaviyomail.com mailchannels.net mailgun.net mailgun.org mailjet.com mandrillapp.com mcdlv.net mcsv.net "
    "messagingengine.com mktomail.com mtasv.net oracleemaildelivery.com rsgsv.net sender-sib.com sendgrid.net "
    "smtp2go.com sparkpostmail.com"
)
# Email services' domains for bounces, unsubscribing and counting readers. Customers cannot publish pages there.
SERVICE_DOMAINS = BULK_SENDERS | word_set(
    "convertkit-mail.com convertkit-mail2.com convertkit-mail3.com convertkit-mail4.com convertkit-mail5.com "
    "createsend1.com customeriomail.com exct.net forwardtomyfriend.com hubspotemail-na2.net hubspotemail-eu1.net "
    "hubspotfree.net hubspotfree-eu1.net hubspotstarter-eu1.net kit-mail3.com kit-mail6.com kmail-lists.com "
    "list-manage.com mailchimpapp.net mktdns.com mlsend.com updatemyprofile.com "
    "awstrack.me everestengagement.com stripocdn.email"
)
# Anyone with an account can send email from these, and choose its links. Model-written.
CUSTOMERS_SEND_FROM = SERVICE_DOMAINS | word_set(
    "activehosted.com aweber.com beehiiv.com brevosend.com buttondown.email ccsend.com convertkit.com freshdesk.com "
    "ghost.io hs-send.com hubspot-inbox.com kit.com mailchimpapp.com resend.dev salesforce.com sendgrid.me "
    "sendinblue.com shopifyemail.com sparkpostbox.com squarespace-mail.com squarespace.info substack.com "
    "wixemails.com wixshoutout.com zendesk.com zohodesk.com"
)
