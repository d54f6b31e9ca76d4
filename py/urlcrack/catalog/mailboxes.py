"""What a sender's name and address can and cannot prove."""

from urlcrack.catalog.words import word_set
from urlcrack.syntax.hosts import Host

# Anyone can have an address at these, though a brand owns them. A label alone stands for it under any TLD.
_OPEN = word_set(
    "aol gmx hotmail live outlook yahoo yandex protonmail 126.com 163.com att.net bellsouth.net bigpond.com "
    "btinternet.com comcast.net cox.net daum.net docomo.ne.jp earthlink.net free.fr gmail.com googlemail.com "
    "icloud.com juno.com kakao.com laposte.net libero.it mac.com mail.com mail.ru me.com msn.com naver.com "
    "netzero.net orange.fr pm.me proton.me qq.com rogers.com sbcglobal.net sfr.fr shaw.ca sky.com t-online.de "
    "telus.net verizon.net virginmedia.com wanadoo.fr web.de ya.ru ymail.com zoho.com zohomail.com"
)
# Anyone can have a domain under these.
_OPEN_PARENTS = (".onmicrosoft.com", ".googlegroups.com")

# With these beside it, even an everyday word is a company's name and not a person's.
OFFICE_WORDS = word_set(
    "account accounts admin alert alerts app bank banking billing business card care center centre client cloud co "
    "com corp customer customers delivery department dept desk email express help helpdesk hr id inc info it "
    "kundenservice llc ltd mail member no noreply notice notification notifications official online pay payment "
    "payments prime reply rewards secure security service services servicio store support system team the update "
    "updates wallet"
)


def is_open_to_anyone(host: Host) -> bool:
    is_provider = host.name in _OPEN or (host.name == host.site and host.name.partition(".")[0] in _OPEN)
    return is_provider or f".{host.name}".endswith(_OPEN_PARENTS)
