"""The stories that phishing emails tell, as patterns for text in lower case without accents. Model-written.

Honest senders tell each of them too, so none is a sign by itself. In a pattern, `~` stands for up to 40 characters
within one sentence, and a line break separates alternatives. A match starts at the start of a word, or anywhere in
Chinese, Japanese and Korean. Those and Russian are in their own spelling.
"""

_ACCOUNT = r"(?:account|access|mailbox|e-?mail|wallet|card|profile|page|membership|subscription|domain|id)\b"
_STOPPED = (
    r"(?:suspen[ds]|(?:b?locked|limited|restricted|disabled|frozen|terminated|compromised|flagged|on hold)\b"
    r"|deactivat|de-activat|closure|termination|deletion|be (?:closed|deleted|removed|shut)|shutdown)"
)
_PARCEL = r"(?:parcel|package|shipment|delivery|consignment)"
_PHONE = r"\d{3}\W{1,2}\d{3}\W\d{4}"
_DOCUMENT = r"(?:documents?|files?|folder|pdf|spreadsheet|proposal|agreement|contract)\b"
_SEALED = r"(?:secure|encrypted|protected|confidential|scanned) (?:document|message|file|e-?mail)\b"

# By what the email says. Few honest emails from little-known senders say these.
ALARMING = {
    "says that a password expires": r"""
        (?:password|credentials?|session)\b(?:(?!link|reset|code)[^.!?]){0,40}expir
        expir\w+ (?:password|credential)
        (?:keep|retain|use)~(?:same|current|my) password
        (?:passwort|kennwort)~(?:lauft|abgelaufen)
        (?:mot de passe|contrasena|senha)~(?:expir|caduc)
        password~scad
        wachtwoord~verl(?:oopt|open)
        (?:haslo|losenord|sifre)~(?:wygas|lopt ut|loper ut|suresi dol)
        парол~(?:истек|истёк)
        (?:パスワード|密[码碼]|비밀번호)~(?:期限|[过過到]期|만료)""",
    "says that a mailbox is full or that messages are held": r"""
        (?:mailbox|inbox|storage|quota)\b~(?:full\b|exceeded|limit\b|upgrade|migrat|capacity)
        (?:messages?|e-?mails?|mails?)\b~(?:(?:are|is|been|were) (?:held|pending|blocked|stuck)|on hold|quarantined)
        (?:messages?|e-?mails?|mails?)\b~(?:in|to) quarantine
        (?:pending|held|undelivered|quarantined|withheld|blocked)\b(?: \w+)? (?:messages?|e-?mails?|mails)\b
        (?:quarantine|spam) (?:summary|digest|notification|report)
        (?:release|retrieve|recover)\b(?: \w+)? (?:messages?|e-?mails?)\b
        (?:postfach|speicher)~voll
        boite~(?:pleine|saturee)
        (?:buzon|caixa|casella|skrzynk|brevlad|posta kutu)~(?:lleno|cheia|piena|peln|przepeln|full|dol)
        ящик~(?:переполн|заполн)
        (?:メールボックス|[邮郵]箱|메일함|사서함)~(?:容量|已[满滿]|升[级級]|[备備]案|용량|가득)""",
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
        (?:cuenta|conta|conto|account|tarjeta|cartao)\b~(?:suspendid|suspens[ao]|bloquead|sospes|bloccat|geblokkeerd)
        (?:abonnement|abbonamento|suscripcion|assinatura|mitgliedschaft)~(?:suspen|sospes|pausiert|opgeschort)
        (?:kont[oa]|dostep|karta|kort|bankid|hesab|kartiniz)~(?:zablokow|zawiesz|sparra|sperre|spaerre|askiya|bloke)
        (?:уч[её]тн|аккаунт|карт|доступ|кабинет)~(?:заблокир|приостанов|ограничен|удал[её]н)
        (?:アカウント|利用|カード|会員|登録)~(?:制限|停止|ロック|凍結|解約とな)
        (?:[账帳帐][户戶号號]|[邮郵]箱)~(?:停用|[冻凍][结結]|[锁鎖]定|[暂暫]停|[注註][销銷])
        계정~(?:정지|잠금|잠겼|차단|제한|휴면)
        your (?:access|domain|licen[cs]e)\b~(?:expir|about to end|will end)""",
    "reports suspicious activity": r"""
        (?:unusual|suspicious|unauthori[sz]ed|unrecogni[sz]ed)\b~(?:activity|(?:sign|log)-? ?[io]n|transaction|access)
        did you (?:make|authori[sz]e|attempt|recogni[sz]e) this
        (?:ungewohnlich|verdachtig)\w* (?:aktivitat|anmeld)
        (?:activite|connexion|actividad|atividade|attivita) (?:inhabituelle|inusual|s[ou]spe)
        (?:podejrzan|nietypow|misstankt|ovanlig|supheli|verdachte)\w* (?:aktywno|logowan|aktivitet|inlog|giris|islem)
        подозрительн~(?:вход|активн|операц)
        (?:不正|異常|不審)~(?:アクセス|利用|ログイン)
        [异異]常~(?:登[录錄入]|活[动動])
        (?:비정상|의심|새로운 환경)~(?:로그인|접속|활동)""",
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
        (?:confirme[rz]?|verifi(?:e[rz]|que|ca)|actuali[cz]e|atualize)\b~(?:identi[td]|coordonnees|datos|dados)
        (?:bevestig|potwierdz|zweryfikuj|bekrafta|verifiera)~(?:gegevens|identite|dane|tozsamosc|uppgifter)
        (?:bilgilerinizi|kimliginizi)~(?:dogrula|guncelle)
        (?:подтвердите|обновите)~(?:данные|личность)
        本人(?:確認|認証)|情報~(?:再登録|更新して)|[实實]名[认認][证證]|身份[验驗][证證]|본인 ?(?:확인|인증)""",
    "says that a payment failed or is overdue": r"""
        (?:payment|card|renewal|billing)\b~(?:failed|declined|unsuccessful|could ?n.t be|could not be|problem)
        (?:unable to|failed to|could ?n.t|could not|problem with)\b~(?:payment|billing|renew|charge)
        (?:update|confirm|verify) (?:\w+ ){0,2}(?:payment|billing|card|direct deposit)\b
        (?:overdue|past due|unpaid|outstanding)\b~(?:invoice|balance|toll|bill|payment|fine|fee)
        (?:invoice|balance|toll|bill|payment)\b~(?:overdue|past due|unpaid|outstanding)
        zahlung~fehlgeschlagen
        (?:paiement|pago|pagamento)\b~(?:refuse|echoue|rechazad|recusad|rifiutat)
        (?:facture|amende|factura|multa|fatura|fattura)~(?:impayee|vencid|pendiente|pendente|atraso|scadut)
        (?:betaling|platnosc|betalning|odeme)~(?:mislukt|odrzucon|nie powiodl|misslyck|basarisiz)
        (?:плат[её]ж|оплат)~(?:отклон|не прош)|неоплаченн
        (?:支払|決済)~(?:失敗|問題|できません)|未払|未納|(?:支付|付款|扣款)失[败敗]|결제~실패|미납""",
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
        pacco~(?:giacenza|sospeso)
        (?:paczk|przesylk|paket|kargo)~(?:wstrzyman|doplat|tull|kunde inte|teslim edileme)
        посылк~(?:задерж|не может|пошлин)
        (?:荷物|配達)~(?:できません|持ち帰|不在)|再配達|包裹~(?:[无無]法|失[败敗])|(?:택배|배송)~(?:불가|보류|실패)""",
    "announces a voicemail or a fax": r"""
        (?:new|missed|received|have an?)\b~(?:voice ?mail|voice (?:message|note)|audio message|e?-?fax\b)
        (?:voice ?mail|voice message|e?-?fax|missed call) (?:from|received|notification)
        sprachnachricht
        message vocal""",
    "announces a shared document": rf"""
        (?:shared|sent you)\b~{_DOCUMENT}~(?:with you|to (?:review|sign|view))
        shared\b~with you
        {_DOCUMENT}~(?:shared with you|(?:awaiting|requires|needs|for) your (?:e-?)?(?:signature|review))
        (?:(?<![\w,] )(?<!["“])|(?:received?|sent|have|new|view|read|open|access|attached)\b~){_SEALED}
        {_SEALED} (?:from|for you|(?:is|was|has been) (?:ready|waiting|available|attached|sent|shared|received))
        (?:review (?:and|&) sign|signature (?:is )?(?:requested|required|needed))
        (?<!if )you(?:.ve| have)? received~{_DOCUMENT}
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
        (?:remboursement|reembolso|devolucion|rimborso)~(?:impot|impuesto|fiscal|hacienda|disponible)
        belastingteruggave|zwrot podatku|skatteaterbaring|(?:vergi|aidat\w*) iade
        возврат налога|вы выиграли|還付金|当選|退[税稅]|中[奖獎]|환급금|당첨""",
}
# Honest emails say these all day, but their links stay on the sender's site or go to a well-known one.
EVERYDAY = {
    "is about an invoice or a payment": r"""
        (?:invoice|remittance|statement|purchase order|payment|receipt|refund|quotation|wire transfer|ach|rfq|rfp)\b
        (?:rechnung|zahlung|factur[ae]|fatt?ura|factuur|paiement|pagamento|boleto|nota fiscal|faktur|betal)
        сч[её]т на оплату|請求書|[发發]票|청구서""",
    "asks to sign in or to confirm something": r"""
        (?:verify|verification|validate|password|sign-? ?in|log-? ?in|your account|security (?:alert|notice|update))\b
        (?:action (?:is )?(?:required|needed)|(?:final|urgent|important) (?:notice|warning|reminder))
        (?:anmelden|bestatigen|verifi[cq]|connectez|inloggen|formulaire|formulario|zaloguj|logga in|giris yap)
        войдите|ログイン|登[录錄入]|로그인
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
    "demands cryptocurrency with a threat": r"""
        (?:hacked|recorded you|your webcam|spyware|pegasus)\b.{0,1000}\b(?:bc1|ltc1|0x|[13])[a-z0-9]{25,60}\b""",
}
# These count only in an email without links, or from a free mailbox.
CALLBACKS = {
    "asks for a private favour": r"""
        (?:are you (?:available|at your desk|in the office)|quick (?:task|favou?r)).{0,200}\b(?:discreet|confidential)
        (?:send|give|confirm|drop)\b~your (?:cell|personal|whatsapp)\b~number""",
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
    \w*(?:bestatig|anmeld|offnen|ansehen|zahl|aktualis|acced|acess|actualiz|atualiz|pagar|payer|bekijk|mettre)
    (?:zaloguj|potwierdz|zaplac|doplac|kliknij|klik|logga in|bekrafta|fornya|tikla|giris|dogrula|hemen)
    (?:войти|подтверд|перейти|открыть|оплатить|обновить)
    こちら|ログイン|確認|更新|手続|[点點][击擊]|立即|登[录錄入]|[验驗][证證]|확인|변경|로그인|바로가기"""
# A deadline or a threat.
PRESSURE = r"""
    (?:immediate (?:action|attention|payment)|urgent\w*|asap|failure to|final (?:notice|warning|reminder))\b
    action (?:is )?(?:required|needed)
    (?:within|in the next) (?:12|24|48|72) ?(?:hours|hrs|h)\b
    (?:expires?|due) (?:today|tomorrow|tonight)
    (?:by|before) (?:the )?(?:end of (?:the )?(?:day|business)|eod|midnight|close of business)
    (?:dringend|umgehend|inmediat|imediat|sous (?:24|48) ?h)
    срочно|緊急|至急|紧急|긴급|(?:24|48) ?(?:時間以内|小[时時][内內]|시간 이내)"""
