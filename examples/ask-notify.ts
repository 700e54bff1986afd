// A desktop notification whenever a form waits for you. It imports nothing: copy it into ~/.pi/agent/extensions/.

interface Pi {
  events: { on(channel: string, handler: (data: unknown) => unknown): void };
  exec(command: string, args: string[], options: { timeout: number }): Promise<unknown>;
}

const APPLE_SCRIPT = 'on run argv\ndisplay notification (item 1 of argv) with title "Pi"\nend run';

export default function askNotify(pi: Pi): void {
  pi.events.on("ask:started", (data) => {
    // Anyone can emit, so check what came.
    const { source, questionCount } = (data ?? {}) as { source?: unknown; questionCount?: unknown };
    if (source !== "tool" || typeof questionCount !== "number") return;
    const text = questionCount === 1 ? "A question waits for you." : `${questionCount} questions wait for you.`;
    return process.platform === "darwin"
      ? pi.exec("osascript", ["-e", APPLE_SCRIPT, text], { timeout: 5000 })
      : pi.exec("notify-send", ["Pi", text], { timeout: 5000 });
  });
}
