"""Link shorteners, of which nothing is known but their hosts."""

from urlcrack.catalog.sites.site import ANY_PATH, SAMPLES, Site, redirector
from urlcrack.catalog.tables import names_in
from urlcrack.syntax.hosts import Host

# Only those that the generated table lacks, most of which are one company's own.
_UNLISTED = (
    "bit.ly bitly.com maps.app.goo.gl g.co forms.gle fb.me a.co aka.ms 1drv.ms trib.al dlvr.it ift.tt vk.cc t.cn "
    "x.gd shorte.st soo.gd bl.ink short.gy hubs.ly eepurl.com vm.tiktok.com *.app.link hotm.art apple.co bbc.in "
    "bloom.bg cnb.cx cnn.it econ.st nyti.ms reut.rs wapo.st on.wsj.com on.ft.com politi.co n.pr tcrn.ch lat.ms "
    "ti.me abcn.ws cbsn.ws fxn.ws nbcnews.to hill.cm red.ht ibm.co intel.ly msft.it adobe.ly sforce.co spr.ly "
    "spoti.fi pin.it flic.kr ebay.to etsy.me geni.us fb.watch wa.link git.io goo.gle g.page hubs.la hubs.li okt.to "
    "b.link shorturl.com tiny.one tinu.be tny.im t2m.io kutt.it qrs.ly u.nu vo.la naver.me kko.to c11.kr url.cn "
    "suo.im b23.tv pse.is lihi.cc lihi1.com lihi2.com lihi3.cc bityl.co ouo.io ouo.press exe.io adfoc.us cli.re "
    "tinylink.net tiny.pl t1p.de lstu.fr rotf.lol 3.ly 4.gp s.coop shorten.so shorten.tv go.aws dld.bz fal.cn sc.mp "
    "flip.it ht.ly owl.li y2u.be we.tl *.page.link "
)
SHORT_LINK = redirector(ANY_PATH, name="Link shortener")
SHORTENERS = Site(SHORT_LINK.name, _UNLISTED, SAMPLES, SHORT_LINK)


def is_listed_shortener(host: Host) -> bool:
    return host.name.removeprefix("www.") in names_in("shorteners")
