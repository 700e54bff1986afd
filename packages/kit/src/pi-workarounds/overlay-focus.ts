import type { Component, Focusable } from "@earendil-works/pi-tui";

/**
 * Pi gives the keys to a dialog that opens beneath an overlay, and goes on drawing the overlay. Enter would answer a
 * question that nobody saw. This makes the overlay draw nothing until the keys come back to it.
 */
export function hideWhileUnfocused<Overlay extends Component & Focusable>(overlay: Overlay): Overlay {
  const render = overlay.render.bind(overlay);
  return Object.assign(overlay, { render: (width: number) => (overlay.focused ? render(width) : []) });
}
