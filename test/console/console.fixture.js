/** A tab on a home's console, which notes every error and every request to another origin. */
import { join } from "node:path";
import axe from "axe-core";
import { expect } from "vitest";
import { drawn } from "../support/browser.js";

const WIDE = { width: 1280, height: 800 };
const LOOKS = {
  dark: { viewport: WIDE, colorScheme: "dark" },
  narrow: { viewport: { width: 375, height: 740 }, colorScheme: "light" },
  light: { viewport: WIDE, colorScheme: "light" },
};

async function seriousFindings(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes: [first] }) => `${id}: ${first.html} ${first.failureSummary}`);
}

export async function openTab(cleanUp, browser, address) {
  const { origin } = new URL(address);
  const context = await browser.newContext({ ...LOOKS.light, timezoneId: "UTC", reducedMotion: "reduce" });
  cleanUp(() => context.close());
  context.setDefaultTimeout(60_000);
  const faults = [];
  context.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => request.url().startsWith(`${origin}/`) || faults.push(request.url()));
  const page = await context.newPage();
  await page.goto(address);
  await drawn(page);

  /** In both themes and narrow: no error, no serious finding, and nothing wider than the window. */
  async function expectSound(name) {
    await drawn(page);
    for (const [look, { viewport, colorScheme }] of Object.entries(LOOKS)) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      const findings = await seriousFindings(page);
      const folder = process.env.OUTTURN_TEST_SCREENSHOTS;
      if (folder)
        await page.screenshot({ path: join(folder, `${name}-${look}.png`), fullPage: true, caret: "initial" });
      const width = await page.evaluate("document.documentElement.scrollWidth");
      expect
        .soft({ faults, findings, width }, `${name}, ${look}`)
        .toEqual({ faults: [], findings: [], width: viewport.width });
    }
  }

  async function follow(name) {
    await page
      .getByRole("link", { name, exact: typeof name === "string" })
      .first()
      .click();
    await drawn(page);
  }

  return { page, faults, expectSound, follow, text: () => page.locator("main").textContent() };
}
