/** A call's arguments, as the model sent them. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- a module knows its own tool's arguments
export type Args = Record<string, any>;

/** How a group of calls counts a call: `{ verb: "messaged", noun: "session", by: "to" }`. */
export interface Kind {
  verb: string;
  /** Without one, the kind is its verb alone. */
  noun?: string;
  /** The argument whose distinct values are counted. Default: each call counts. */
  by?: string;
}

export interface ToolCallSpec {
  /** The exact name by which Pi runs the tool. */
  tool: string;
  /** An icon's name, for peek tiles. */
  icon?: string;
  /** One SVG path in a 24 by 24 box, drawn with a stroke of 2. It beats `icon`. */
  iconPath?: string;
  /** The words of the call's line. */
  label: (args: Args) => string;
  /** What the call acts on. */
  subject?: (args: Args) => string;
  summary?: (args: Args) => Kind;
}

/** What a module's default export gets. */
export interface Pocket {
  toolCall(spec: ToolCallSpec): { remove(): void };
  /** Runs when this version of the module goes. */
  onDispose(cleanup: () => unknown): void;
}

export interface Call {
  id?: string;
  name: string;
  args?: unknown;
  /** The arguments are not all there yet, so no module is asked about them. */
  streaming?: boolean;
}

export interface Thinking {
  type: "thinking";
  streaming?: boolean;
}

export interface Description {
  label: string;
  subject: string;
  icon?: string;
  iconPath?: string;
}

export interface ContentBlock {
  type: string;
  text?: string;
}

export interface CallResult {
  content?: readonly ContentBlock[];
  details?: unknown;
  isError?: boolean;
}
