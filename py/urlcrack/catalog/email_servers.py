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
