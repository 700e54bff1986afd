import { chmodSync } from "node:fs";
import { dirname } from "node:path";
import { installTarball, startTerminal, until, useSandbox } from "@pi-consort/testkit";
import { launchBrowser } from "@pi-consort/testkit/browser";
import { expect, it, onTestFinished } from "vitest";
import { login, refresh } from "../src/auth/login.ts";
import { world } from "./helpers.ts";
import { consent, newKey, startIdentityServer } from "./identity-server.ts";

async function browse(link) {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(link);
  return page;
}

/** Signs in, with `paste(link, message)` as what the user types. */
async function signIn({ method = "browser", paste, tamper, notified }) {
  const settings = { issuer: await startIdentityServer(useSandbox(), tamper) };
  const { signal } = new AbortController();
  let link;
  const user = {
    signal,
    notify: (event) => void ((link = event.url) ?? notified(event)),
    prompt: async ({ type, message }) => (type === "select" ? method : paste(link, message)),
  };
  const credential = await login(settings, user);
  return { credential, renew: (old) => refresh(settings, old, signal) };
}

it("/login from the tarball, in a terminal and a browser, stores a credential that Pi refreshes", async () => {
  const issuer = await startIdentityServer(useSandbox());
  const { sandbox, fake, stored, start } = await world({ config: { issuer }, auth: {} });
  const opener = sandbox.write("bin/xdg-open", `#!/bin/sh\necho "$1" > "$HOME/link"`);
  chmodSync(opener, 0o755);
  sandbox.write("link", "");
  await installTarball(sandbox, "xai-oauth");
  const pi = await startTerminal(sandbox, {
    env: { PATH: `${dirname(opener)}:${process.env.PATH}`, DISPLAY: ":none" },
  });
  pi.submit("/login xai-auth");
  await pi.see("In the browser");
  pi.press("enter");
  const page = await browse(
    await until(
      () => sandbox.read("link").trim(),
      () => pi.screen,
    ),
  );
  expect(await page.textContent("body")).toMatch(/close this tab/);
  await pi.see("Logged in");
  const first = stored();
  expect(pi.raw).not.toContain(first.access);
  await pi.stop();
  // The fake does not know the token, so the chat gets a 401 and refreshes at the real server.
  await (await start({ extensions: [] })).chat();
  expect(stored().refresh).not.toBe(first.refresh);
  expect(fake.calls.at(-1).headers.authorization).toBe(`Bearer ${stored().access}`);
});

it("takes a pasted redirect, but not another's; the callback answers a preflight and then closes", async () => {
  let redirect;
  const { credential, renew } = await signIn({
    async paste(link, message) {
      if (message.includes("not this")) return ` ${redirect.href}\n`;
      redirect = await consent(link);
      const { headers } = await fetch(redirect, { method: "OPTIONS" });
      expect([headers.get("access-control-allow-origin"), headers.get("access-control-allow-private-network")]).toEqual(
        ["https://accounts.x.ai", "true"],
      );
      const foreign = redirect.href.replace("state=", "state=x");
      expect((await fetch(foreign)).status).toBe(400);
      return foreign;
    },
  });
  await expect(fetch(redirect)).rejects.toThrow();
  expect((await renew(credential)).refresh).not.toBe(credential.refresh);
  await expect(renew(credential)).rejects.toThrow(/expired.*\/login/);
});

it("refuses an ID token with another nonce or signature, and says when the user declined", async () => {
  const paste = async (link) => (await consent(link)).href;
  await expect(signIn({ paste: (link) => paste(link.replace("nonce=", "nonce=x")) })).rejects.toThrow(
    /ID token.*nonce/,
  );
  const tamper = (ctx) => ctx.body?.keys && (ctx.body = { keys: [{ ...newKey(), d: undefined }] });
  await expect(signIn({ paste, tamper })).rejects.toThrow(/ID token.*signature/);
  const decline = (link) => `?error=access_denied&state=${new URL(link).searchParams.get("state")}`;
  await expect(signIn({ paste: decline })).rejects.toThrow(/declined/);
});

it("signs in with a device code, polling until the user allows it", async () => {
  const tamper = (ctx) => ctx.body?.device_code && (ctx.body.interval = 0.1);
  const notified = async ({ verificationUri }) =>
    (await browse(verificationUri)).click("#op\\.deviceConfirmForm ~ button", { noWaitAfter: true });
  const { credential } = await signIn({ method: "device", tamper, notified });
  expect(credential).toMatchObject({
    type: "oauth",
    access: expect.stringMatching(/.{20}/),
    refresh: expect.stringMatching(/.{20}/),
  });
});
