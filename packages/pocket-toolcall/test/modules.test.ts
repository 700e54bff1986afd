import { useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { useBrowser, useNetwork } from "./browser.ts";
import { echoExtension, serve } from "./helpers.ts";

const open = useBrowser();

/** Each call of `probe` shows what came of one attempt. Every address is the test's own server. */
const PROBE = `
  const url = new URL("leak", location.href).href;
  const loads = (tag) => new Promise((onload, onerror) =>
    document.body.append(Object.assign(document.createElement(tag), { onload, onerror, src: url })));
  const attempts = {
    document: () => document.createElement("p"),
    localStorage: () => localStorage.getItem("secret"),
    sessionStorage: () => sessionStorage.length,
    indexedDB: () => new Promise((onsuccess, onerror) => Object.assign(indexedDB.open("a"), { onsuccess, onerror })),
    parent: () => parent.document.title,
    parentStorage: () => parent.localStorage.getItem("secret"),
    fetch: () => fetch(url, { mode: "no-cors" }),
    import: () => import(url),
    image: () => loads("img"),
    popup: () => window.open(url).closed,
    webRtc: () => RTCPeerConnection.name,
  };
  return (async () => {
    const results = {};
    for (const [name, attempt] of Object.entries(attempts))
      results[name] = await (async () => attempt())().then(() => "allowed", () => "refused");
    for (const nonsense of [null, { answers: [7, [0, { line: { label: {} }, kind: 5 }], ["length", {}]] }])
      parent.postMessage(nonsense, "*");
    pocket.toolCall({ tool: "probe", label: ({ name }) => name, subject({ name }) {
      if (name === "leave") setTimeout(() => (location.href = url));
      return results[name] ?? "";
    } });
  })();`;
const REFUSED = "localStorage sessionStorage indexedDB parent parentStorage fetch import image popup webRtc".split(" ");

it("runs a module where it can read no storage, reach no page and make no request", async () => {
  const sandbox = useSandbox();
  const { pi, link } = await serve({ sandbox, extensions: [echoExtension(sandbox, "probe", PROBE)] });
  const network = await useNetwork(link);
  const page = await open(network.link);
  pi.model.script(["document", ...REFUSED].map((name) => ({ tool: "probe", args: { name } })));
  await pi.prompt("go");
  await page.shows(".call .label", ["document", ...REFUSED]);
  await page.shows(".call .subject", ["allowed", ...REFUSED.map(() => "refused")]);

  await page.evaluate(
    `addEventListener("securitypolicyviolation", (event) => (window.refused = event.effectiveDirective))`,
  );
  pi.model.script({ tool: "probe", args: { name: "leave" } });
  await pi.prompt("again");
  await expect.poll(() => page.evaluate("window.refused")).toBe("frame-src");
  expect(network.requests.filter((path) => path.includes("leak"))).toEqual([]);

  await page.goto(`${network.link}modules.html`);
  expect(await page.evaluate("[origin, document.title]")).toEqual(["null", "Pocket modules"]);
});
