// The tool by which the model loads the tools that are on demand.
import type { ExtensionAPI, ToolInfo } from "@earendil-works/pi-coding-agent";
import { count, cut, oneLine } from "@pi-consort/session-model/text";
import { matchesPattern } from "./policy/catalog.ts";
import { LOADER, type Loader, readLoaded } from "./policy/on-demand.ts";
import { withRequirements } from "./policy/requirements.ts";
import { sourceOf } from "./policy/ungrouped-tools.ts";
import type { Registry } from "./registry.ts";
import { LOADED_ENTRY } from "./store/entry-types.ts";

/** The characters that all groups share for saying what is in them, so that the description stays small. */
const MAX_DETAIL_CHARS = 600;
const MIN_GROUP_CHARS = 24;

const PARAMETERS = {
  type: "object",
  properties: { names: { type: "array", items: { type: "string" }, description: "Groups, or single tools" } },
  required: ["names"],
};

export class LoadTools implements Loader {
  isRegistered = false;
  declaration: Loader["declaration"];
  isRefused = false;
  private readonly pi: ExtensionAPI;
  private readonly registry: Registry;

  constructor(pi: ExtensionAPI, registry: Registry) {
    this.pi = pi;
    this.registry = registry;
  }

  offer(tools: readonly ToolInfo[]): boolean {
    const description = tools.length > 0 ? `Loads more tools for your next step.\n${this.list(tools)}` : undefined;
    if (description === this.declaration?.description) return true;
    const isListed = (): boolean => this.pi.getAllTools().some(({ name }) => name === LOADER);
    // Another extension may have the name, and `--tools` may leave it out.
    if (this.isRegistered || !isListed()) {
      this.register(description);
      this.isRegistered ||= isListed();
    }
    this.isRefused = !this.isRegistered;
    this.declaration =
      this.isRegistered && description ? { name: LOADER, description, parameters: PARAMETERS } : undefined;
    return this.isRegistered;
  }

  /** Pi can't unregister a tool, but withdraws a hidden one. */
  private register(description: string | undefined): void {
    this.pi.registerTool({
      name: LOADER,
      label: "Load tools",
      description: description ?? "There is nothing to load.",
      exposure: description ? "model-only" : "hidden",
      parameters: PARAMETERS,
      execute: (_id, input) => Promise.resolve().then(() => this.load((input as { names: string[] }).names)),
    });
  }

  private groupOf(tool: ToolInfo): string {
    return oneLine(this.registry.catalog.owners.get(tool.name)?.id ?? sourceOf(tool));
  }

  private list(tools: readonly ToolInfo[]): string {
    const groups = Map.groupBy(tools, (tool) => this.groupOf(tool));
    const room = Math.floor(MAX_DETAIL_CHARS / groups.size);
    if (room < MIN_GROUP_CHARS) return `Groups: ${[...groups.keys()].join(", ")}`;
    const lines = [...groups].map(([group, members]) => {
      const purpose = this.registry.catalog.specs.get(group)?.description;
      const details = [purpose, members.map(({ name }) => name).join(", ")].filter(Boolean).join(" · ");
      return `- ${group} (${count(members.length, "tool")}): ${cut(oneLine(details), room)}`;
    });
    return ["Groups:", ...lines].join("\n");
  }

  private load(names: string[]): { content: { type: "text"; text: string }[]; details: { loaded: string[] } } {
    const { pi, registry } = this;
    const { specs, owners } = registry.catalog;
    registry.sync(pi);
    const waiting = [...registry.state.resolution.waiting.values()];
    const active = new Set(pi.getActiveTools());
    const ready = pi.getAllTools().filter(({ name }) => active.has(name));
    const isNamed = (tool: ToolInfo, typed: string): boolean =>
      [tool.name, this.groupOf(tool)].some((name) => matchesPattern(typed.trim(), name));

    const named = waiting.filter((tool) => names.some((typed) => isNamed(tool, typed)));
    const required = new Set(
      named.flatMap(({ name }) => {
        const owner = owners.get(name);
        return owner ? [...withRequirements(specs, owner).values()].filter((spec) => spec !== owner) : [];
      }),
    );
    const needed = waiting.filter(({ name }) => [...required].some((spec) => spec === owners.get(name)));
    const loaded = [...new Set([...named, ...needed])].map(({ name }) => name);
    // A tool that is off gets the same answer as one that does not exist.
    const unknown = names.filter((typed) => ![...waiting, ...ready].some((tool) => isNamed(tool, typed)));
    const refusal = `Nothing can be loaded by the name ${cut(unknown.map((name) => JSON.stringify(name)).join(", ") || '""', 200)}.`;
    if (unknown.length === names.length) throw new Error(`${refusal}\n${this.list(waiting)}`);

    if (loaded.length > 0) registry.choices.append(pi, LOADED_ENTRY, [...readLoaded(registry.choices), ...loaded]);
    registry.sync(pi);
    const result =
      loaded.length > 0 ? `Loaded ${count(loaded.length, "tool")}: ${loaded.join(", ")}.` : "You have those already.";
    const text = unknown.length > 0 ? `${result}\n${refusal}` : result;
    return { content: [{ type: "text", text }], details: { loaded } };
  }
}
