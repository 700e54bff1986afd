import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { MenuItem, MenuSection } from "@pi-consort/contracts";
import { noteChanges, readStates } from "./changes.ts";
import { profileNames } from "./profiles.ts";
import { formatCost, listTargets, type Session } from "./targets.ts";
import { isUnavailable, toggle, withMemberTools } from "./views.ts";

export function menuSection(session: Session): MenuSection {
  const toggles = withMemberTools(listTargets(session))
    .filter((target) => !isUnavailable(target))
    .map((target): MenuItem => ({
      id: target.id,
      label: target.label,
      description: target.description,
      hint: formatCost(target),
      checked: target.state !== false,
      searchOnly: target.kind === "tool" || target.isMember,
      run(ctx) {
        const before = readStates(session);
        toggle(session, target);
        noteChanges(session, before, ctx as ExtensionContext);
      },
    }));
  const command = (args: string, label: string, more: Partial<MenuItem>): MenuItem => ({
    id: `/toolsets ${args}`.trim(),
    label,
    command: args ? `toolsets ${args}` : "toolsets",
    ...more,
  });
  const profiles = profileNames(session).map((name) =>
    command(`profile ${name}`, `Profile ${name}`, {
      description: "Use this profile's tools",
      hint:
        name === session.registry.choices.profile && !session.registry.choices.hasLeftProfile ? "in force" : undefined,
    }),
  );
  const commands = [
    command("profile save ", "Save a profile", { description: "Keep these tools under a name", searchOnly: true }),
    command("profile delete ", "Delete a profile", { searchOnly: true }),
    command("on-demand ", "Tools on demand", { description: "Let the model load them", searchOnly: true }),
    command("", "/toolsets", { description: "Switch single tools too" }),
  ];
  return { title: "Toolsets", items: [...toggles, ...profiles, ...commands] };
}
