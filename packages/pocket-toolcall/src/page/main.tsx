// The read-only page.
import { render } from "preact";
import type { Server } from "./connection/follow.ts";
import { SessionPage } from "./session-page.tsx";

const server: Server = {
  request: (path, init) => fetch(path, init),
  advice: {
    closed: "Type /pocket in Pi for a new link.",
    silent:
      "Check the network and Pi's terminal. If Pi has quit or changed session, type /pocket there for a new link.",
  },
};

render(<SessionPage server={server} />, document.getElementById("app") ?? document.body);
