"""Where a random value is a public id on any site. A site's own are in its record. Model-written."""

from urlcrack.catalog.words import word_set

# The app and tenant of a sign-in request, by which consent phishing is blocked; PKCE's hash; and campaign tags.
PUBLIC_KEYS = word_set(
    "client_id clientid client_key tenant tenantid tenant_id code_challenge "
    "utm_source utm_medium utm_campaign utm_content utm_term"
)
# The segment after one of these names something that is published.
PUBLIC_AFTER = word_set(
    "commit commits blob tree compare article articles story stories post posts news blog product products "
    "video videos watch channel playlist album artist episode podcast tx address ipfs ipns wiki"
)
# Pages, and what they load.
WEB_EXTENSIONS = word_set(
    "html htm shtml xhtml php phtml asp aspx jsp cfm cgi css woff woff2 png gif jpg jpeg svg webp avif ico"
)
