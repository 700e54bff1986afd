// The page's end of the frame in which pocket modules run.
import type { Update } from "../../protocol/transcript.ts";
import type { Server } from "../connection/server.ts";
import type { ModuleSource, ToFrame } from "./messages.ts";

export type Listings = NonNullable<Update["modules"]>;

/** Pi's answer for a file that it can't read. Any other refusal passes, so it is tried again. */
const UNREADABLE = 500;

/** A frame may always send itself to another address, unless its page forbids that. */
function forbidFrameRequests(): void {
  const policy = { httpEquiv: "Content-Security-Policy", content: "frame-src 'none'" };
  document.head.append(Object.assign(document.createElement("meta"), policy));
}

export class Sandbox {
  private frame: HTMLIFrameElement | undefined;
  private isReady = false;
  private listings: Listings = [];
  private modules: ModuleSource[] = [];

  /** `onMessage` gets whatever a module cares to send. */
  constructor(onMessage: (message: unknown) => void) {
    addEventListener("message", ({ source, data }) => {
      if (!source || source !== this.frame?.contentWindow) return;
      if (this.isReady) return onMessage(data);
      this.isReady = true;
      forbidFrameRequests();
      this.send({ modules: this.modules });
    });
  }

  /** Call it for each new connection too, which makes up for what the last one failed to load. */
  async load(server: Server, listings: Listings): Promise<void> {
    this.listings = listings;
    const modules = await Promise.all(listings.map((listing) => this.fetchSource(server, listing).catch(() => [])));
    if (this.listings !== listings) return;
    this.modules = modules.flat();
    if (this.isReady) this.send({ modules: this.modules });
    else if (this.modules.length > 0) this.startFrame();
  }

  send(message: ToFrame): void {
    // An opaque origin has no name to give here.
    if (this.isReady) this.frame?.contentWindow?.postMessage(message, "*");
  }

  private async fetchSource(server: Server, listing: Listings[number]): Promise<ModuleSource[]> {
    const known = this.modules.find(({ url }) => url === listing.url);
    if (known) return [{ ...listing, source: known.source }];
    const response = await server.request(listing.url);
    if (response.ok) return [{ ...listing, source: await response.text() }];
    return response.status === UNREADABLE ? [listing] : [];
  }

  private startFrame(): void {
    this.frame?.remove();
    this.frame = Object.assign(document.createElement("iframe"), { hidden: true, title: "Pocket modules" });
    this.frame.setAttribute("sandbox", "allow-scripts");
    this.frame.src = "modules.html";
    document.body.append(this.frame);
  }
}
