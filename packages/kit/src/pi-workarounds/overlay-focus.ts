import type { Component } from "@earendil-works/pi-tui";

/**
 * Pi gives the keys to a dialog that opens beneath an overlay, and goes on drawing the overlay. Enter would answer a
 * question that nobody saw, so the overlay has to close.
 */
export function closeOnBlur<Overlay extends Component>(overlay: Overlay, close: () => void): Overlay {
  let isFocused = false;
  return Object.defineProperty(overlay, "focused", {
    get: () => isFocused,
    set(focused: boolean) {
      // Pi is in the middle of moving the focus, and may yet give it back.
      if (isFocused && !focused) queueMicrotask(() => isFocused || close());
      isFocused = focused;
    },
  });
}
