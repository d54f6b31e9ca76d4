// Playwright cannot drive a stock Firefox. Prints what Crack and Scan make of a link on each page.
// Usage: node firefox.mjs LINK PAGE...
import puppeteer from "puppeteer-core";

const [link, ...pages] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.URLCRACK_FIREFOX });
try {
  for (const address of pages) {
    const page = await browser.newPage();
    await page.goto(address);
    for (const [tab, box, answer] of [
      ["#tab-crack", "#crack-url", ".headline strong"],
      ["#tab-scan", "#scan-text", ".line strong"],
    ]) {
      await page.click(tab);
      await page.$eval(
        box,
        (element, value) => Object.assign(element, { value }).dispatchEvent(new Event("input")),
        link,
      );
      await page.waitForSelector(answer, { timeout: 60_000 });
      console.log(await page.$eval(answer, (element) => element.textContent));
    }
  }
} finally {
  await browser.close();
}
