"""Newsletters as mailing programs and people write them: about 23 kB and 25 links, and seldom with every tag closed."""

import random
import string
from email.message import EmailMessage

WORDS = "the report account news shop order page search item help team file view open mail list price summer guide"
FONT = "font-family:Helvetica,Arial,sans-serif"


class Issue:
    """The words and addresses of one mail."""

    def __init__(self, number):
        self.chance, self.site, self.links = random.Random(number), f"news{number % 97}.example", []

    def token(self, length=12):
        return "".join(self.chance.choices(string.ascii_letters + string.digits, k=length))

    def words(self, count):
        words = self.chance.choices(WORDS.split(), k=count)
        return " ".join(" ".join(words[at : at + 12]).capitalize() + "." * (count > 9) for at in range(0, count, 12))

    def link(self):
        self.links.append(f"https://click.{self.site}/c/{self.token(24)}?utm_source=mail&id={self.token(8)}")
        return self.links[-1].replace("&", "&amp;")

    def picture(self):
        return f"https://cdn.{self.site}/{self.token()}.png"


def _sheet(names):
    rules = "".join(f".{name} a, .{name} p a {{color:#007c89;text-decoration:underline}}\n" for name in names)
    narrow = "".join(f"  .{name} {{font-size:16px !important;width:100% !important}}\n" for name in names)
    return (
        '<style type="text/css">\nbody,table,td{-ms-text-size-adjust:100%}\ntable{border-collapse:collapse}\n'
        f"img{{border:0;height:auto;outline:none}}\n.preview{{display:none !important}}\n{rules}"
        f"@media only screen and (max-width:480px){{\n{narrow}}}\n</style>"
    )


def from_a_builder(issue):
    """Blocks from a drag-and-drop editor, with tables and buttons for Outlook in conditional comments."""

    def block(number):
        target = issue.link()
        button = f"""<!--[if mso]><v:roundrect xmlns:v="urn:schemas-microsoft-com:vml" href="{target}" style="height:40px;width:200px" arcsize="10%" fillcolor="#007c89"><w:anchorlock/><center style="color:#fff">Open</center></v:roundrect><![endif]-->
<!--[if !mso]><!--><a class="button" href="{target}" target="_blank" style="background:#007c89;color:#fff;padding:12px">Open</a><!--<![endif]-->"""
        return f"""<table border="0" cellpadding="0" cellspacing="0" width="100%" class="block" style="min-width:100%">
  <tbody><tr><td valign="top" style="padding-top:9px">
    <!--[if mso]><table align="left" border="0" width="100%"><tr><td valign="top" width="600"><![endif]-->
    <table align="left" border="0" cellpadding="0" cellspacing="0" width="100%"><tbody><tr>
      <td valign="top" class="text" style="padding:0 18px 9px;{FONT};line-height:150%">
        <img alt="" src="{issue.picture()}" width="564" style="display:block">
        <h2>{issue.words(4)}</h2>
        <p style="margin:10px 0">{issue.words(140)}<p>{issue.words(60)} <a href="{issue.link()}" target="_blank"><strong>{issue.words(3)}</strong></a>&nbsp;&raquo;</p></p>
        {button if number % 2 else ""}
      </td></tr></tbody></table>
    <!--[if mso]></td></tr></table><![endif]-->
  </td></tr></tbody></table>
"""

    return f"""<!doctype html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:v="urn:schemas-microsoft-com:vml"><head>
<!--[if gte mso 15]><xml><o:OfficeDocumentSettings><o:AllowPNG/><o:PixelsPerInch>96</o:PixelsPerInch></o:OfficeDocumentSettings></xml><![endif]-->
<meta charset="UTF-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>{issue.words(5)}</title>
{_sheet(["head", "text", "foot", "column", "caption", "card"])}</head>
<body><span class="preview">{issue.words(12)}{"&zwnj;&nbsp;" * 30}</span><center>
<table align="center" width="100%" id="outer"><tr><td align="center">{"".join(map(block, range(8)))}
<div class="foot"><a href="{issue.link()}">Unsubscribe</a></td></tr></table></center></body></html>
<img src="{issue.picture()}" height="1" width="1">"""


def by_hand(issue):
    """As in 1999: capitals, bare attributes, and no end tag that a browser can do without."""
    rows = "".join(
        f"""<TR><TD WIDTH=120 VALIGN=top BGCOLOR=#EEEEEE>{f"<IMG SRC={issue.picture()} BORDER=0>" * (number % 2)}
<TD><FONT FACE="Verdana, Arial" SIZE=2><B>{issue.words(4)}</B><BR>
{issue.words(110)}<P>{issue.words(60)} &copy; Q&A
<UL><LI>{issue.words(6)}<LI><A HREF={issue.link()}><FONT COLOR=blue>{issue.words(3)}</FONT></A></UL></FONT>
"""
        for number in range(17)
    )
    return f"<HTML><BODY BGCOLOR=white LINK=#0000ff><CENTER><TABLE WIDTH=600 BORDER=0>{rows}</TABLE></CENTER></FONT></BODY>"


def from_word(issue):
    """Outlook's own editor, with its namespaces and its marks for lists."""
    paragraphs = "".join(
        f"""<p class=MsoNormal><b><span lang=EN-US style='font-size:14.0pt;color:#1F497D'>{issue.words(4)}<o:p></o:p></span></b></p>
<p class=MsoListParagraph style='text-indent:-18.0pt;mso-list:l0 level1 lfo1'><![if !supportLists]><span style='font-family:Symbol'>&middot;</span><![endif]>{issue.words(70)}
<a href="{issue.link()}"><span style='color:#0563C1'>{issue.words(2)}</span></a><o:p>&nbsp;</o:p></p>
"""
        for _ in range(24)
    )
    return f"""<html xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"><head>
<meta http-equiv=Content-Type content="text/html; charset=utf-8"><meta name=Generator content="Microsoft Word 15">
<style><!--
p.MsoNormal, li.MsoNormal, div.MsoNormal {{margin:0cm;font-size:11.0pt;font-family:"Calibri",sans-serif}}
a:link, span.MsoHyperlink {{mso-style-priority:99;color:#0563C1}}
@page WordSection1 {{size:612.0pt 792.0pt}}
--></style><!--[if gte mso 9]><xml><o:shapedefaults v:ext="edit" spidmax="1026" /></xml><![endif]--></head>
<body lang=EN-US link="#0563C1"><div class=WordSection1><table class=MsoNormalTable border=0><tr><td>{paragraphs}</td></tr></table>
<v:shape id="logo" style='width:90pt'><v:imagedata src="{issue.picture()}" o:title=""/></v:shape></div></body></html>"""


def from_a_shop(issue):
    """Pieces of templates that were pasted together, each with the faults of its own."""
    cards = "".join(
        f"""<tr><td class="card" style="padding:8px;{FONT}"><table width="100%" role="presentation"><tr>
<td width="180"><a href="{issue.link()}"><img src="{issue.picture()}" alt="{issue.words(2)}"width="180"></a></td>
<td style="font-size:14px;color:#333"><p><span style="font-weight:bold">{issue.words(3)}</p>
<p>{issue.words(280)}<div style="color:#c00"><s>&euro;{number}9</s> <b><i>&euro;{number}5</b></i></div></p>
<a href="{issue.link()}" style="color:#fff;background:#000"><span>Buy</span> <span>now</span></a></span></br>
</tr></table></td></td></tr>
"""
        for number in range(8)
    )
    return f"""<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd">
<html><head><title></title>{_sheet(["card", "price"])}</head><body style="margin:0">
<div style="display:none;max-height:0">{issue.words(10)}</div><table width="600" align="center">{cards}
<img src="{issue.picture()}" width="1" height="1"></table><html><body><p>{issue.words(30)}</body></html></body></html>"""


def from_a_compiler(issue):
    """Much markup and little text: indented boxes in boxes, each with a twin for Outlook."""

    def column(content):
        return f"""
      <!--[if mso | IE]><table align="center" border="0" cellpadding="0" class="" role="presentation" style="width:600px;" width="600" ><tr><td style="line-height:0px;mso-line-height-rule:exactly;"><![endif]-->
      <div style="margin:0px auto;max-width:600px;">
        <table align="center" border="0" cellpadding="0" cellspacing="0" role="presentation" style="width:100%;">
          <tbody>
            <tr>
              <td style="direction:ltr;font-size:0px;padding:20px 0;text-align:center;">
                <div class="column-100 group-fix" style="font-size:0px;display:inline-block;width:100%;">
                  <div style="{FONT};font-size:13px;color:#000000;">{content}</div>
                </div>
              </td>
            </tr>
          </tbody>
        </table>
      </div>
      <!--[if mso | IE]></td></tr></table><![endif]-->"""

    def story():
        picture = f'<a href="{issue.link()}" target="_blank">\n  <img src="{issue.picture()}" style="border:0" />\n</a>'
        button = f'<a href="{issue.link()}" style="background:#414141;color:#fff">\n  <span>Read on</span>\n</a>'
        return column(picture) + column(f"<p>{issue.words(50)}<br>{button}")

    return f"""<!doctype html><html lang="und" dir="auto"><head><title></title>
<!--[if !mso]><!--><meta http-equiv="X-UA-Compatible" content="IE=edge"><!--<![endif]-->
<!--[if mso]><noscript><xml><o:OfficeDocumentSettings><o:AllowPNG/></o:OfficeDocumentSettings></xml></noscript><![endif]-->
<link href="https://fonts.{issue.site}/css?family=Ubuntu:300,400" rel="stylesheet">{_sheet(["column-100"])}
</head><body style="word-spacing:normal;"><div>{"".join(story() for _ in range(8))}</div></body></html>"""


def from_a_blog(issue):
    """An essay under the whole style sheet of its site."""
    rules = "".join(
        f".post .{issue.token(6)} > p, .typography h{number % 6 + 1}.{issue.token(5)} {{margin:0 0 {number}px;color:#363737}}\n"
        for number in range(50)
    )
    paragraphs = "".join(
        f'<p style="line-height:26px"><span>{issue.words(50)} It&#8217;s </span><a href="{issue.link()}" rel="">{issue.words(2)} <em>{issue.words(1)}</em></a><span> {issue.words(25)}</span>'
        + f"<blockquote><p>“{issue.words(20)}”</blockquote>" * (number % 6 == 0)
        for number in range(24)
    )
    return f"""<html><head><style>{rules}</style></head><body class="email"><img src="{issue.picture()}" width=1>
<table><tr><td></td><td width="550"><div class="post typography"><h1>{issue.words(5)}</h1>{paragraphs}<pre>
x = 1</pre></div></td></tr></table></body></html>"""


def forwarded(issue):
    """A digest inside a reply, with formatting around blocks and between rows."""
    items = "".join(
        f"""<tr><font face=Arial><td><b><p><a href="{issue.link()}">{issue.words(5)}</b></a><br>{issue.words(110)}
<font size=1><div>{issue.words(8)}</font></div></td></font></tr>&nbsp;"""
        for _ in range(23)
    )
    return f"""<div dir="ltr">See below.<br><div class="quote">From: <strong>News</strong> <span>&lt;<a href="mailto:hi@{issue.site}">hi@{issue.site}</a>&gt;</span><br><u></u>
<table><caption>{issue.words(3)}</caption><colgroup><col width=600></colgroup>{items}</table>
<a href="{issue.link()}"><button>Stop</button></a></div>"""


STYLES = [from_a_builder, by_hand, from_word, from_a_shop, from_a_compiler, from_a_blog, forwarded]


def mail(style, number):
    """In quoted-printable or base64, and every second pair with a text alternative."""
    issue, message = Issue(number), EmailMessage()
    html, encoding = style(issue), ("quoted-printable", "base64")[number % 2]
    message["From"], message["To"], message["Subject"] = f"News <hi@{issue.site}>", "pat@corp.example", issue.words(5)
    if number % 4 < 2:
        message.set_content(html, subtype="html", cte=encoding)
    else:
        message.set_content("\n\n".join(f"{issue.words(12)}\nRead on ({link})" for link in issue.links), cte=encoding)
        message.add_alternative(html, subtype="html", cte=encoding)
    return message.as_bytes()
