"""Words with which phishing names and paths ask for a sign-in, a payment or haste. Model-written."""

from urlcrack.catalog.words import word_set

# A second sign wherever they stand.
SIGN_IN_WORDS = word_set(
    "login logins logon signin signon sso auth oauth authenticate authentication authorize authorization verify "
    "verified verification validate validation password passwd webmail mailbox owa 2fa otp kyc unlock suspended "
    "suspension restricted violation violations appeal reactivate confirm confirmation recovery recover secure secured "
    "account accounts wallet wallets airdrop billing invoice refund redelivery helpdesk "
    "connexion identifiant remboursement anmelden anmeldung verifizierung bestaetigen verificacion verificar "
    "verificacao verifica ingresar acceso acesso aceder accesso inloggen verificatie logowanie weryfikacja verifikasi "
    "pemulihan pemblokiran aktivasi giris"
)
# They count only beside a brand.
PRETEXT_WORDS = word_set(
    "support help service services security safety update upgrade renew renewal alert alerts notice notification "
    "customer client portal official access id user manage center centre case claim claims reward rewards gift bonus "
    "promo voucher prize payment pay track tracking parcel package delivery toll tax fines penalty rebate locate "
    "location find connect sync restore extension bridge mail badge copyright policy com gov "
    "clone download review suite business desktop landing homepage "
    "soporte suporte seguro seguridad seguranca cliente clientes servicio pago pagamento entrega rastreio taxa oferta "
    "colis livraison suivi paiement amende securite espace paket sendung kunden konto sicherheit hilfe assistenza "
    "pacco klant layanan bantuan hadiah resmi"
)
LURE_WORDS = SIGN_IN_WORDS | PRETEXT_WORDS
# Often joined to a brand, though they say nothing of the site.
FILLERS = ("www", "web", "app", "my", "get", "pro", "io", "online", "live")
# Sites name a subdomain after these to point to their own presence there, so that alone is no imitation.
COMMON_SUBDOMAINS = word_set("google github whatsapp cloudflare sharepoint salesforce")
# Sites give these names to sign-in pages of their own.
SELF_HOSTED = word_set("booking github roundcube zimbra visa meta messenger blockchain")
# A pattern for the links by which a newsletter's reader leaves it, which have to say who that is.
UNSUBSCRIBING = (
    "(?i)unsub|opt[-_]?out|preferences|subscriptions?/|e?mail[-_/]?(?:pref|manage|settings)"
    "|(?:manage|disable)[-_/]?(?:e?mail|subscri)|abmeld|afmeld|d[eé]sinscri|d[eé]sabonn"
)
