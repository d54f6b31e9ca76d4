"""Where companies have hosts under their own names, and the words that they add to those. Model-written."""

from urlcrack.catalog.words import word_set

# Services that give each customer a subdomain. They are sold to companies, so they are not listed as shared hosts.
BUSINESS_DOMAINS = word_set(
    "okta.com okta-emea.com oktapreview.com onelogin.com auth0.com duosecurity.com pingone.com cloudflareaccess.com "
    "onmicrosoft.com dynamics.com visualstudio.com service-now.com salesforce.com force.com site.com netsuite.com "
    "ondemand.com successfactors.com successfactors.eu myworkday.com myworkdayjobs.com bamboohr.com personio.de "
    "personio.com hibob.com ultipro.com taleo.net icims.com csod.com workable.com recruitee.com teamtailor.com "
    "breezy.hr slack.com zoom.us webex.com monday.com freshservice.com myfreshworks.com zohodesk.com "
    "helpscoutdocs.com kayako.com topdesk.net sysaidit.com pagerduty.com statuspage.io sentry.io grafana.net "
    "splunkcloud.com snowflakecomputing.com databricks.com looker.com domo.com jfrog.io jamfcloud.com egnyte.com "
    "sharefile.com box.com coupahost.com ariba.com qualtrics.com pipedrive.com chargebee.com harvestapp.com "
    "docebosaas.com talentlms.com litmos.com instructure.com 1password.com list-manage.com activehosted.com"
)
# The empty word stands for a number.
TECHNICAL_WORDS = word_set(
    "admin my www web app apps api cdn static assets media images files uploads downloads backup backups logs data "
    "docs blog dev development test testing qa uat stage staging sandbox prod production public eu us uk east west"
) | {""}
