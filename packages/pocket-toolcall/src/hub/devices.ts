import { shortLine } from "@pi-consort/session-model/text";
import { Type } from "typebox";
import { Folder } from "./folder.ts";
import { createSecret, hashSecret } from "./secrets.ts";

export const LINK_MINUTES = 10;

export interface PairedDevice {
  /** The hash of its credential. */
  key: string;
  /** What the user types to revoke it. */
  id: string;
  name: string;
  pairedAt: number;
}

/** The paired devices and the open pairing links, each stored under the hash of its secret. */
export class Devices {
  private readonly devices = new Folder("devices", Type.Object({ name: Type.String(), pairedAt: Type.Number() }));
  private readonly links = new Folder("links", Type.Object({ expiresAt: Type.Number() }));

  createPairingCode(): string {
    for (const { key, expiresAt } of this.links.list()) if (expiresAt < Date.now()) this.links.remove(key);
    const code = createSecret();
    this.links.write(hashSecret(code), { expiresAt: Date.now() + LINK_MINUTES * 60_000 });
    return code;
  }

  /** Uses the code up, and gives the new device's credential. Undefined for a code that is wrong, used or expired. */
  pair(code: string, name: string): string | undefined {
    const link = this.links.read(hashSecret(code));
    if (!link || !this.links.remove(hashSecret(code)) || link.expiresAt < Date.now()) return undefined;
    const credential = createSecret();
    this.devices.write(hashSecret(credential), { name: shortLine(name, 40) || "A browser", pairedAt: Date.now() });
    return credential;
  }

  isPaired(key: string): boolean {
    return this.devices.has(key);
  }

  list(): PairedDevice[] {
    const devices = this.devices.list().map((device) => ({ ...device, id: device.key.slice(0, 6) }));
    return devices.sort((a, b) => a.pairedAt - b.pairedAt);
  }

  revoke(key: string): void {
    this.devices.remove(key);
  }

  withdrawLinks(): void {
    for (const { key } of this.links.list()) this.links.remove(key);
  }
}
