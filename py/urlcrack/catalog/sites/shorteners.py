"""Link shorteners, of which nothing is known but their hosts."""

from urlcrack.catalog.sites.record import ANY_PATH, SAMPLES, Purpose, Site, Wrapper

_HOSTS = (
    "bit.ly bitly.com j.mp t.co tinyurl.com goo.gl maps.app.goo.gl g.co forms.gle ow.ly is.gd v.gd buff.ly "
    "rebrand.ly cutt.ly shorturl.at tiny.cc rb.gy t.ly s.id lnkd.in fb.me amzn.to a.co aka.ms 1drv.ms "
    "trib.al dlvr.it ift.tt bit.do qrco.de clck.ru vk.cc t.cn u.to x.gd shorte.st adf.ly soo.gd "
    "tr.ee wp.me dub.sh bl.ink short.gy urlz.fr han.gl hubs.ly eepurl.com vm.tiktok.com *.page.link *.app.link "
    "hotm.art apple.co bbc.in bloom.bg cnb.cx cnn.it econ.st nyti.ms reut.rs wapo.st on.wsj.com on.ft.com politi.co "
    "n.pr tcrn.ch lat.ms ti.me abcn.ws cbsn.ws fxn.ws nbcnews.to hill.cm red.ht ibm.co intel.ly msft.it adobe.ly "
    "sforce.co spr.ly spoti.fi pin.it flic.kr ebay.to etsy.me geni.us fb.watch wa.link git.io goo.gle g.page "
    "hubs.la hubs.li okt.to b.link shorturl.com tiny.one tinu.be tny.im t2m.io kutt.it qrs.ly u.nu vo.la naver.me "
    "kko.to c11.kr url.cn suo.im b23.tv pse.is lihi.cc lihi1.com lihi2.com lihi3.cc bityl.co ouo.io ouo.press "
    "exe.io adfoc.us cli.re tinylink.net tiny.pl t1p.de lstu.fr rotf.lol 3.ly 4.gp s.coop shorten.so shorten.tv "
    "go.aws dld.bz fal.cn sc.mp flip.it ht.ly owl.li "
)
SHORTENERS = Site("Link shortener", _HOSTS, SAMPLES, (Wrapper(Purpose.REDIRECTOR, ANY_PATH),))
