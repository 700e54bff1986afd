/** The way to one Pi's routes: by the key in the address, or with a device's credential. */
export interface Server {
  /** Tells one Pi from another at the same address, so that the reader keeps a place in each. */
  id?: string;
  request(path: string, init?: RequestInit): Promise<Response>;
  /** What the reader can do once Pi has closed the page, or has stopped responding. */
  advice: { closed: string; silent: string };
}
