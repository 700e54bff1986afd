/** The way to one Pi's routes: by the key in the address, or with a device's credential. */
export interface Server {
  request(path: string, init?: RequestInit): Promise<Response>;
  /** What the reader can do once Pi has closed the page, or has stopped responding. */
  advice: { closed: string; silent: string };
}
