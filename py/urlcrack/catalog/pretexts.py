"""The stories that phishing emails tell, as patterns for text in lower case without accents. Model-written.

Honest senders tell each of them too, so none is a sign by itself. In a pattern, `~` stands for up to 40 characters
within one sentence, and a line break separates alternatives. A match starts at the start of a word.
"""

_ACCOUNT = r"(?:account|access|mailbox|e-?mail|wallet|card|profile|page|membership|subscription|domain|id)\b"
_STOPPED = (
    r"(?:suspen[ds]|(?:b?locked|limited|restricted|disabled|frozen|terminated|compromised|flagged|on hold)\b"
    r"|deactivat|de-activat|closure|termination|deletion|be (?:closed|deleted|removed|shut)|shutdown)"
)
_PARCEL = r"(?:parcel|package|shipment|delivery|consignment)"
_PHONE = r"\d{3}\W{1,2}\d{3}\W\d{4}"
_DOCUMENT = r"(?:documents?|files?|folder|pdf|spreadsheet|proposal|agreement|contract)\b"

# By what the email says. Few honest emails from little-known senders say these.
ALARMING = {
    "says that a password expires": r"""
        (?:password|credentials?|session)\b(?:(?!link|reset|code)[^.!?]){0,40}expir
        expir\w+ (?:password|credential)
        (?:keep|retain|use)~(?:same|current|my) password
        (?:passwort|kennwort)~(?:lauft|abgelaufen)
        (?:mot de passe|contrasena|senha)~(?:expir|caduc)
        password~scad
        wachtwoord~verl(?:oopt|open)""",
    "says that a mailbox is full or that messages are held": r"""
        (?:mailbox|inbox|storage|quota)\b~(?:full\b|exceeded|limit\b|upgrade|migrat|capacity)
        (?:messages?|e-?mails?|mails?)\b~(?:(?:are|is|been|were) (?:held|pending|blocked|stuck)|on hold|quarantine)
        (?:pending|held|undelivered|quarantined|withheld|blocked)\b(?: \w+)? (?:messages?|e-?mails?|mails)\b
        (?:quarantine|spam) (?:summary|digest|notification|report)
        (?:release|retrieve|recover)\b(?: \w+)? (?:messages?|e-?mails?)\b
        (?:postfach|speicher)~voll
        boite~(?:pleine|saturee)
        (?:buzon|caixa|casella)~(?:lleno|cheia|piena)""",
    "says that an account is restricted": rf"""
        your~{_ACCOUNT}~{_STOPPED}
        {_ACCOUNT} (?:has been |is |was |will )?(?:temporarily )?{_STOPPED}
        (?:suspended|locked|limited|restricted|disabled) your
        (?:restore|regain|unlock|reactivate|re-activate|lose|losing)\b~(?:account|access)\b
        (?:avoid|prevent)~(?:suspension|interruption|deactivation|closure|termination)
        (?:violat\w+~(?:polic|standards|copyright|trademark)|(?:copyright|policy) (?:violation|infringement))
        (?:keep|continue|stop) (?:sending|receiving)(?: and receiving)? (?:e-?mail|mail|messages)
        your (?:files|photos|data|e-?mails|messages)\b~be (?:deleted|removed|lost)
        (?:konto|zugang|karte)~(?:gesperrt|eingeschrankt|deaktiviert)
        (?:compte|carte|acces)\b~(?:suspendu|bloque|desactive|restreint)
        (?:cuenta|conta|conto|account|tarjeta|cartao)\b~(?:suspendid|suspens[ao]|bloquead|sospes|bloccat|geblokkeerd)""",
    "reports suspicious activity": r"""
        (?:unusual|suspicious|unauthori[sz]ed|unrecogni[sz]ed)\b~(?:activity|(?:sign|log)-? ?[io]n|transaction|access)
        did you (?:make|authori[sz]e|attempt|recogni[sz]e) this
        (?:ungewohnlich|verdachtig)\w* (?:aktivitat|anmeld)
        (?:activite|connexion|actividad|atividade|attivita) (?:inhabituelle|inusual|s[ou]spe)""",
    "asks to confirm an identity or sign-in details": r"""
        re-?(?:authenticat|validat|verif|enrol)
        (?:verify|confirm|validate|update)\b~(?:identity|credentials|ownership|wallet)
        (?:verify|confirm|validate|update)\b~(?:account|personal|bank\w*) (?:information|details)
        validate\b~(?:account|mailbox)
        (?:mfa|2fa|multi-? ?factor|two-? ?factor|authenticator)\b~(?:expir|required|mandatory|enrol|update|reset|again)
        (?:recovery|seed|secret) phrase
        kyc\b
        (?:daten|identitat)~(?:bestatigen|aktualisieren|verifizieren)
        (?:bestatigen|aktualisieren|verifizieren) sie ihre (?:daten|identitat)
        (?:confirme[rz]?|verifi(?:e[rz]|que|ca)|actuali[cz]e|atualize)\b~(?:identi[td]|coordonnees|datos|dados)""",
    "says that a payment failed or is overdue": r"""
        (?:payment|card|renewal|billing)\b~(?:failed|declined|unsuccessful|could ?n.t be|could not be|problem)
        (?:unable to|failed to|could ?n.t|could not|problem with)\b~(?:payment|billing|renew|charge)
        (?:update|confirm|verify) (?:\w+ ){0,2}(?:payment|billing|card|direct deposit)\b
        (?:overdue|past due|unpaid|outstanding)\b~(?:invoice|balance|toll|bill|payment|fine|fee)
        (?:invoice|balance|toll|bill|payment)\b~(?:overdue|past due|unpaid|outstanding)
        zahlung~fehlgeschlagen
        (?:paiement|pago|pagamento)\b~(?:refuse|echoue|rechazad|recusad|rifiutat)
        (?:facture|amende|factura|multa|fatura|fattura)~(?:impayee|vencid|pendiente|pendente|atraso|scadut)""",
    "says that a parcel is held up": r"""
        (?:parcel|package|shipment|consignment|your delivery)\b~(?:on hold|held\b|failed|suspended|customs|unpaid)
        (?:parcel|package|shipment|consignment)\b~(?:could not be|cannot be|unsuccessful|be returned|undeliver)
        (?:unable to|could ?n.t|could not|failed to|tried to|attempted to) deliver\b(?!~(?:message|mail|following))
        (?:missed|reschedule)\b(?: \w+)? (?:delivery|parcel)
        (?:failed delivery|delivery) attempt
        re-?deliver
        (?:customs|import) (?:fee|dut|charge)
        (?:incomplete|incorrect|invalid) (?:delivery |shipping |street )address
        (?:paket|sendung)~(?:nicht zugestellt|zoll|zuruckgehalten)
        (?:colis|pakket)~(?:en attente|pas pu|douane|niet (?:worden )?bezorg)
        (?:paquete|envio|encomenda)~(?:retenid|retid|no (?:se )?(?:pudo|ha podido)|aduana|alfandega)
        pacco~(?:giacenza|sospeso)""",
    "announces a voicemail or a fax": r"""
        (?:new|missed|received|have an?)\b~(?:voice ?mail|voice (?:message|note)|audio message|e?-?fax\b)
        (?:voice ?mail|voice message|e?-?fax|missed call) (?:from|received|notification)
        sprachnachricht
        message vocal""",
    "announces a shared document": rf"""
        (?:shared|sent you)\b~{_DOCUMENT}~(?:with you|to (?:review|sign|view))
        shared\b~with you
        {_DOCUMENT}~(?:shared with you|(?:awaiting|requires|needs|for) your (?:e-?)?(?:signature|review))
        (?:secure|encrypted|protected|confidential|scanned) (?:document|message|file|e-?mail)\b
        (?:review (?:and|&) sign|signature (?:is )?(?:requested|required|needed))
        you(?:.ve| have)? received~{_DOCUMENT}
        (?:dokument|datei)~(?:geteilt|freigegeben)
        (?:partage|compartid|compartio|compartilh|condivis)\w*~(?:document|fichier|archivo|arquivo)""",
    "is about pay or benefits": r"""
        (?:salary|payroll|compensation|bonus|benefits?)\b~(?:adjustment|increase|review|update|statement|enrol)
        (?:employee|staff) handbook""",
    "promises money or a prize": r"""
        tax (?:refund|rebate)
        (?:eligible for|claim|pending|unclaimed)\b~(?:refund|rebate|reward|prize|airdrop|tokens|compensation)
        you(?:.ve| have)? (?:won\b(?!.t)|been (?:selected|chosen))
        steuer(?:ruck)?erstattung
        (?:remboursement|reembolso|devolucion|rimborso)~(?:impot|impuesto|fiscal|hacienda|disponible)""",
}
# Honest emails say these all day, but their links stay on the sender's site or go to a well-known one.
EVERYDAY = {
    "is about an invoice or a payment": r"""
        (?:invoice|remittance|statement|purchase order|payment|receipt|refund|quotation|wire transfer|ach|rfq|rfp)\b
        (?:rechnung|zahlung|factur[ae]|fatt?ura|factuur|paiement|pagamento|boleto)""",
    "asks to sign in or to confirm something": r"""
        (?:verify|verification|validate|password|sign-? ?in|log-? ?in|your account|security (?:alert|notice|update))\b
        (?:action (?:is )?(?:required|needed)|(?:final|urgent|important) (?:notice|warning|reminder))
        (?:anmelden|bestatigen|verifi[cq]|connectez|inloggen|formulaire|formulario)
        join\b~(?:meeting|call)\b""",
    "offers a document": rf"(?:view|open|review|download|access|see|sign)\b~{_DOCUMENT}",
    "is about a parcel": rf"(?:{_PARCEL}|paket|colis|paquete|pacco|pakket)\b",
}
# These need no link.
FRAUDS = {
    "says that bank details have changed": r"""
        (?:bank\w*|remittance|wire|ach|payment) (?:details|information|instructions|account)\b~ha(?:s|ve)~changed
        (?:new|updated|changed?(?: of| in| to)?(?: our| my)?) bank\w* (?:account|details|information)
        (?:new|updated|revised) (?:wire|wiring|remittance|payment) instructions
        (?:change|update|switch) my (?:direct deposit|bank|payroll)
        (?:neue|geanderte) (?:bankverbindung|iban)
        (?:nouveau rib|nouvelles coordonnees bancaires|nueva cuenta bancaria|nuovo iban)""",
    "asks to buy gift cards": r"(?:need|can|could) you~(?:buy|purchase|get|pick up)~gift ?cards",
}
CALLBACKS = {
    "asks to phone about a charge": rf"""
        (?:cancel|dispute|refund|did ?n.t (?:authori|make)).{{0,80}}\b(?:call|contact|reach|helpline)~{_PHONE}
        call~{_PHONE}~(?:cancel|dispute|refund)""",
}
# A sender's name that passes for a department of the reader's own organization.
DEPARTMENTS = r"""
    it (?:help|service|support|dep|admin|team|security|desk)
    (?:help ?desk|service desk|human resources|payroll|webmail|hr\b)
    (?:e?-?mail|system|server|domain) (?:admin|server|security|support)"""
# The text of a link that the reader is meant to open.
CALLS_TO_ACTION = r"""
    (?:click|here|open|view|review|read|see|access|download|continue|proceed|start|go to|get|check|listen|play)\b
    (?:sign|log|verif|confirm|validat|updat|upgrad|renew|keep|retain|restor|recover|releas|retriev|unlock|secure|re-?\w)
    (?:pay|claim|track|schedul|accept|approv|acknowledg|complet|submit|appeal|activat|enrol|increas|resolv|fix|connect)
    \w+\.(?:pdf|docx?|xlsx?|zip)\Z
    (?:join|switch|allow|reply|request|set up|jetzt|hier|ici|aqui|qui|ver|voir)\b
    \w*(?:bestatig|anmeld|offnen|ansehen|zahl|aktualis|acced|acess|actualiz|atualiz|pagar|payer|bekijk|mettre)"""
# A deadline or a threat.
PRESSURE = r"""
    (?:immediate (?:action|attention|payment)|urgent\w*|asap|failure to|final (?:notice|warning|reminder))\b
    action (?:is )?(?:required|needed)
    (?:within|in the next) (?:12|24|48|72) ?(?:hours|hrs|h)\b
    (?:expires?|due) (?:today|tomorrow|tonight)
    (?:by|before) (?:the )?(?:end of (?:the )?(?:day|business)|eod|midnight|close of business)
    (?:dringend|umgehend|inmediat|imediat|sous (?:24|48) ?h)"""
