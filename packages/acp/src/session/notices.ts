// What the editor is told of extensions' notifications and errors, whose own text may be private.
import { cut, plainText } from "@pi-consort/session-model/text";
import type { Setup } from "../link.ts";
import { findUnconnectedServer } from "../pi-workarounds/mcp.ts";
import { asInlineText, asPlainText } from "../updates/markdown.ts";
import type { Outbox } from "../updates/outbox.ts";

const TITLES = {
  info: "An extension has a notice",
  warning: "An extension has a warning",
  error: "An extension reported an error",
};
const HOW_TO_SEE = "To see it, start pi-consort-acp with --forward-notify.";
const EXTENSION_FAILED = "An extension failed. Run this in Pi's terminal to see why.";
const NO_MCP_SUPPORT = "Pi's own MCP support is off, or another extension has replaced it.";

export interface NoticeSettings {
  hasNotices: boolean;
  forwardsText: boolean;
  mcpServers: Setup["mcpServers"];
}

export class Notices {
  private readonly outbox: Outbox;
  private readonly settings: NoticeSettings;
  /** A fixed line says nothing new the second time in a request. */
  private readonly said = new Set<string>();

  constructor(outbox: Outbox, settings: NoticeSettings) {
    this.outbox = outbox;
    this.settings = settings;
  }

  beginRequest(): void {
    this.said.clear();
  }

  notify(level: unknown, message: unknown): void {
    const severity = level === "warning" || level === "error" ? level : "info";
    const title = TITLES[severity];
    const text = this.settings.forwardsText ? plainText(cut(String(message), 8000)) : "";
    if (this.settings.hasNotices)
      this.outbox.send({ sessionUpdate: "notice", severity, title, ...(text && { description: text }) });
    else if (text) this.outbox.say(`${title}:\n\n${asPlainText(text)}`);
    else if (severity !== "info") this.sayOnce(`${title}. ${HOW_TO_SEE}`);
  }

  extensionFailed(error: { event: string; error: string }): void {
    const name = findUnconnectedServer(error);
    if (this.settings.mcpServers.some((server) => server.name === name)) this.serverFailed(name, NO_MCP_SUPPORT);
    else this.sayOnce(EXTENSION_FAILED);
  }

  serverFailed(name: string | undefined, reason: string): void {
    const { editorName = "" } = this.settings.mcpServers.find((server) => server.name === name) ?? {};
    this.outbox.sayAlsoAfterReplay(
      `The editor's MCP server ${asInlineText(editorName)} is not connected.\n\n${asPlainText(reason)}`,
    );
  }

  private sayOnce(line: string): void {
    if (!this.said.has(line)) this.outbox.sayAlsoAfterReplay(line);
    this.said.add(line);
  }
}
