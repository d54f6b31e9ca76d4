"""Link shorteners, of which nothing is known but their hosts."""

from urlcrack.catalog.sites.record import ANY_PATH, SAMPLES, Purpose, Site, Wrapper

_HOSTS = (
    "bit.ly bitly.com j.mp t.co tinyurl.com goo.gl maps.app.goo.gl g.co forms.gle ow.ly is.gd v.gd buff.ly "
    "rebrand.ly cutt.ly shorturl.at tiny.cc rb.gy t.ly s.id lnkd.in fb.me amzn.to a.co aka.ms 1drv.ms "
    "trib.al dlvr.it ift.tt bit.do qrco.de clck.ru vk.cc t.cn u.to x.gd shorte.st adf.ly soo.gd "
    "tr.ee wp.me dub.sh bl.ink short.gy urlz.fr han.gl hubs.ly eepurl.com vm.tiktok.com *.page.link *.app.link"
)
SHORTENERS = Site("Link shortener", _HOSTS, SAMPLES, (Wrapper(Purpose.REDIRECTOR, ANY_PATH),))
