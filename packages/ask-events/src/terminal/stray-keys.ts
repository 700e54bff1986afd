import { matchesKey } from "@earendil-works/pi-tui";
import { typedText } from "./keys.ts";

const PAUSE_MS = 400;

/** A form can open in the middle of a sentence. Until the user pauses, what they type still belongs to their draft. */
export class StrayKeys {
  text = "";
  private until: number;

  constructor(hasDraft: boolean) {
    this.until = hasDraft ? Date.now() + PAUSE_MS : 0;
  }

  /** False for a key that is the form's. */
  take(data: string): boolean {
    const typed = typedText(data);
    if (Date.now() >= this.until || !(typed ?? matchesKey(data, "enter"))) {
      this.until = 0;
      return false;
    }
    this.until = Date.now() + PAUSE_MS;
    this.text += typed ?? "";
    return true;
  }
}
