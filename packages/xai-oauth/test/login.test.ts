import { addTarball, startTerminal, until, useSandbox } from "@pi-consort/testkit";
import { launchBrowser } from "@pi-consort/testkit/browser";
import { expect, it, onTestFinished } from "vitest";
import { login, refresh } from "../src/auth/login.ts";
import { world } from "./helpers.ts";
import { consent, newKey, startIdentityServer } from "./identity-server.ts";

/** Writes down the link that Pi hands to xdg-open, open or rundll32, and starts none of them. */
const NOTE_THE_LINK = `export default () => {
  const processes = process.getBuiltinModule("child_process");
  const { spawn } = processes;
  processes.spawn = (command, args, options) => {
    if (!/^https?:/.test(args?.at?.(-1))) return spawn(command, args, options);
    process.getBuiltinModule("fs").writeFileSync(process.env.HOME + "/link", args.at(-1));
    return spawn(process.execPath, ["--version"], options);
  };
  process.getBuiltinModule("module").syncBuiltinESMExports();
};`;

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
  const opener = sandbox.write("opener.mjs", NOTE_THE_LINK);
  sandbox.write("link", "");
  await addTarball(sandbox, "xai-oauth");
  const pi = await startTerminal(sandbox, {
    extensions: [opener],
    // Should Pi open links in another way one day, it finds no program to do it with.
    env: { PATH: sandbox.cwd, DISPLAY: ":none" },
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

const pasteAddress = async (link) => (await consent(link)).href;
const tokenWith = (claims) => `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.c2ln`;

it("signs a Team in without an ID token, and names it in each refresh", async () => {
  const team = { principal_type: "Team", principal_id: "team-1" };
  const refreshes = [];
  const tamper = (ctx) => {
    if (!ctx.body?.access_token) return;
    delete ctx.body.id_token;
    if (ctx.oidc.body.grant_type === "refresh_token") refreshes.push({ ...ctx.oidc.body });
    else ctx.body.access_token = tokenWith(team);
  };
  const { credential, renew } = await signIn({ paste: pasteAddress, tamper });
  // As the first release stored a Team's device sign-in. The later tokens have no claims.
  await renew(await renew({ ...credential, principal: undefined }));
  expect(refreshes).toMatchObject([team, team]);
});

it("refuses a person's sign-in without an ID token, and does not blame the clock", async () => {
  const tamper = (ctx) => delete ctx.body?.id_token;
  await expect(signIn({ paste: pasteAddress, tamper })).rejects.toThrow(/sent no ID token/);
});

it("takes the bare code that xAI's page shows, and asks again after an empty line", async () => {
  const pastes = [() => "", async (link) => ` ${(await consent(link)).searchParams.get("code")}\n`];
  const { credential } = await signIn({ paste: (link) => pastes.shift()(link) });
  expect(credential.refresh).toMatch(/.{20}/);
});

it("goes on polling for a device code after a dropped connection, a 5xx and a 429", async () => {
  const faults = [
    (ctx) => ctx.req.socket.destroy(),
    (ctx) => Object.assign(ctx, { status: 502, body: "<html>Bad gateway</html>" }),
    (ctx) => Object.assign(ctx, { status: 429, body: { error: "slow_down" } }).set("retry-after", "0"),
    (ctx) => Object.assign(ctx, { status: 200, body: { access_token: "allowed" } }),
  ];
  const tamper = (ctx) => {
    if (ctx.body?.device_code) ctx.body.interval = 0.01;
    if (ctx.path === "/oauth2/token") faults.shift()(ctx);
  };
  const { credential } = await signIn({ method: "device", tamper, notified: () => undefined });
  expect(credential.access).toBe("allowed");
});

it("asks again for the sign-in server's discovery document and keys after a 5xx", async () => {
  const failed = new Set();
  const tamper = (ctx) => {
    if (!/well-known|jwks/.test(ctx.path) || failed.has(ctx.path)) return;
    failed.add(ctx.path);
    Object.assign(ctx, { status: 503 }).set("retry-after", "0");
  };
  const { credential } = await signIn({ paste: pasteAddress, tamper });
  expect([credential.type, failed.size]).toEqual(["oauth", 2]);
});
