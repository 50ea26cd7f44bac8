// The main jobs once more, in Firefox.

import assert from "node:assert/strict";
import { after } from "node:test";
import { cells, confirm, enter, openNumber, pointAt, press, save, shows, tab } from "./player.js";
import { scenario } from "./scenario.js";
import { launchFirefox } from "./support.js";

const firefox = await launchFirefox();
after(() => firefox.close());

scenario(
  "Firefox steps, plays, saves, comes back, paints and takes a typed grid",
  async (page, bench) => {
    await press(page, "Step");
    await shows(page, ".card", /Hidden single.*r\dc\d=\d/);
    assert.ok(await page.locator(".over .token.placed").isVisible());
    await enter(page, 1, "6");
    await shows(page, ".card", "r1c2=6");
    await save(page, "In Firefox");
    await page.reload();
    await shows(page, ".card header", "By handStep 2 of 2");
    await press(page, "Run all");
    assert.equal((await cells(page)).map(({ held }) => held).join(""), bench.solution("@1"));

    await openNumber(page, 473);
    await press(page, "filled");
    await page.mouse.move(...(await pointAt(page, 1, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await pointAt(page, 1, 4)));
    await page.mouse.up();
    await shows(page, ".card", "r2c1–r2c5 filled");
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal(await page.locator(".paper figure").count(), 3);

    await press(page, "Open");
    await tab(page, "Type in");
    await page.keyboard.type(" 12");
    await shows(page, ".preview", "2 givens");
    await confirm(page);
    await shows(page, ".verdict", "Several solutions");
  },
  { browser: async () => firefox },
);
