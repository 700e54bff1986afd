import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { runServer } from "verdaccio";

/** A registry on loopback with no uplink. `intercept` sees each request first, and returns true if it answered. */
export async function startRegistry(sandbox, intercept = () => false) {
  const verdaccio = await runServer({
    self_path: sandbox.root,
    storage: join(sandbox.root, "registry"),
    packages: { "@pi-consort/*": { access: "$all", publish: "$all" } },
    web: { enable: false },
    log: { type: "stdout", level: "fatal" },
  });
  const server = createServer((...exchange) => intercept(...exchange) || verdaccio.emit("request", ...exchange));
  await once(server.listen(0, "127.0.0.1"), "listening");
  sandbox.defer(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const settings = `registry=${url}\nupdate-notifier=false\n`;
  sandbox.write(".npmrc", settings);
  return {
    url,
    logIn: () => sandbox.write(".npmrc", `${settings}${url.slice("http:".length)}:_authToken=unused\n`),
    read: async (name) => (await fetch(`${url}@pi-consort/${name}`)).json(),
  };
}
