"""The words with which email programs forward and reply, in lower case.

They are those of Outlook, Gmail, Apple Mail, Thunderbird and Yahoo Mail, in the languages of Europe, Turkish, Arabic,
Hebrew, Chinese, Japanese, Korean, Indonesian, Vietnamese and Thai.
"""

from urlcrack.catalog.words import word_set

# Before a subject, with a colon.
FORWARD_PREFIXES = word_set(
    "fw fwd forward wg tr rv enc i doorst vs vb vl pd fs trs ilt továbbítás redir πρθ пересл הועבר 转发 轉寄 転送 전달 "
    "ส่งต่อ videresend"
) | {"إعادة توجيه", "chuyển tiếp"}
REPLY_PREFIXES = word_set(
    "re aw sv antw r rif res odp ynt vá válasz bls atb απ σχετ отв ответ відп השב رد 回复 回覆 答复 返信 답장 회신 "
    "ตอบกลับ"
) | {"trả lời"}

_LABELS = {
    "from": "from, von, de, da, van, fra, från, frá, od, от, от кого, отправитель, від, від кого, de la, expeditorul, "
    "expéditeur, mittente, nadawca, lähettäjä, saatja, feladó, šalje, pošiljatelj, kimden, gönderen, από, nuo, no, "
    "מאת, من, 发件人, 寄件者, 寄件人, 差出人, 送信元, 보낸 사람, 보낸사람, dari, từ, จาก",
    "to": "to, an, à, a, pour, para, per a, aan, til, till, do, komu, pre, кому, до, adresat, către, destinatarul, "
    "vastaanottaja, saaja, címzett, prima, za, kime, alıcı, προς, kam, אל, إلى, 收件人, 收件者, 宛先, 送信先, "
    "받는 사람, 받는사람, kepada, đến, tới, ถึง",
    "subject": "subject, betreff, objet, sujet, asunto, assunto, assumpte, oggetto, onderwerp, emne, ämne, efni, "
    "temat, předmět, predmet, naslov, zadeva, тема, относно, subiect, subiectul, aihe, teema, tárgy, konu, θέμα, tema, "
    "tēma, נושא, الموضوع, 主题, 主旨, 標題, 件名, 제목, subjek, perihal, chủ đề, tiêu đề, เรื่อง",
    "date": "date, sent, when, datum, gesendet, envoyé, envoyé le, fecha, enviado, enviado el, enviada, enviada em, "
    "enviados, enviadas, data, inviato, verzonden, dato, sendt, skickat, wysłano, wysłane, odesláno, dátum, odoslané, "
    "poslano, дата, отправлено, надіслано, відправлено, изпратено, dată, trimis, päivämäärä, päiväys, lähetetty, "
    "kuupäev, saadetud, elküldve, küldve, tarih, gönderildi, gönderilen, ημερομηνία, στάλθηκε, תאריך, נשלח, التاريخ, "
    "تاريخ الإرسال, تم الإرسال, 日期, 时间, 发送时间, 寄件日期, 傳送時間, 日付, 日時, 送信日時, 날짜, "
    "보낸 날짜, tanggal, dikirim, ngày, đã gửi, วันที่, ส่ง",
    "reply-to": "reply-to, reply to, antwort an, répondre à, responder a, responder para, rispondi a, antwoord aan, "
    "svar til, svara till, odpowiedź do, ответ-кому",
}
# The label of a quoted header, and the header that it stands for.
HEADER_LABELS = {label: header for header, labels in _LABELS.items() for label in labels.split(", ")}

# Outlook quotes the Sender and From headers in one line, with these words between them.
ON_BEHALF_OF = (
    "on behalf of|im auftrag von|de la part de|en nombre de|em nome de|per conto di|namens|på vegne af|på vegne av|"
    "w imieniu|от имени"
)

# In "On DATE, NAME <ADDRESS> wrote:", the words that some languages put before the name.
WORDS_BEFORE_AUTHOR = word_set("am pm uhr schrieb skrev heeft schreef użytkownik пользователь používateľ időpontban")
