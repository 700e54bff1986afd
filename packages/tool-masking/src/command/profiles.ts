import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { didYouMean } from "@pi-consort/kit/commands/nearest";
import { type Report, tell } from "@pi-consort/kit/commands/report";
import { isSessionTaken } from "@pi-consort/kit/extension/session-taken";
import { cut, messageOf, quoted } from "@pi-consort/session-model/text";
import { isProfileName } from "../store/choices.ts";
import { isOnDemandKey, PROFILE_ENTRY, sourceKey } from "../store/entry-types.ts";
import { listProfiles, type Profile, readProfile, writeProfile } from "../store/profiles.ts";
import { settingsPath } from "../store/settings-files.ts";
import { createTypoFinder } from "../store/typos.ts";
import { LOCKED_TEXT } from "./actions.ts";
import { captureChoices } from "./defaults.ts";
import { listTargets, type Session } from "./targets.ts";
import { runAndDescribe } from "./views.ts";

const RESERVED = ["save", "list", "delete", "off", "help"];

const profilesPath = ({ registry }: Session): string => settingsPath("global", registry.folders, "");

export const profileNames = (session: Session): string[] => listProfiles(profilesPath(session));

const findProfile = (session: Session, name: string): Profile | undefined =>
  readProfile(profilesPath(session), name, createTypoFinder(session.pi, session.registry.catalog));

export function formatProfiles(session: Session): string {
  const { profile, hasLeftProfile } = session.registry.choices;
  const mark = hasLeftProfile ? "last used, changed since" : "in force";
  const names = profileNames(session).map((name) => (name === profile ? `${name} (${mark})` : name));
  return names.length > 0 ? `Profiles: ${names.join(", ")}.` : "No profile is saved; see /toolsets profile save NAME.";
}

const nameUnknown = (session: Session, name: string): string =>
  `The profile ${quoted(cut(name, 80))} is unknown.${didYouMean(name, profileNames(session))}`;

function refuseUnknown(session: Session, name: string): Report {
  return { text: `Nothing changed. ${formatProfiles(session)}`, detail: nameUnknown(session, name), level: "error" };
}

export function saveProfile(session: Session, name: string): Report {
  if (!isProfileName(name) || RESERVED.includes(name.toLowerCase())) {
    const rule = `up to 40 letters, digits, dots, dashes and underscores, and is none of ${RESERVED.join(", ")}`;
    return { text: `Nothing was saved. A profile's name has ${rule}.`, level: "error" };
  }
  const { choices } = session.registry;
  const profile: Profile = { choices: captureChoices(session, choices.withoutFocus()) };
  // Without these, a default that is saved later would change what the profile gives.
  for (const { kind, name: source } of listTargets(session))
    if (kind === "source") profile.choices[sourceKey(source)] ??= { enabled: true };
  const { allowlist, others } = choices.mode;
  if (allowlist) profile.focus = { allowlist, others };
  const verb = profileNames(session).includes(name) ? "Replaced" : "Saved";
  writeProfile(profilesPath(session), name, profile);
  return {
    text: `${verb} the profile ${name}. Use it with /toolsets profile ${name}, or pi --toolset-profile ${name}.`,
    detail: profilesPath(session),
  };
}

export function deleteProfile(session: Session, name: string): Report {
  if (!profileNames(session).includes(name)) return refuseUnknown(session, name);
  writeProfile(profilesPath(session), name, undefined);
  return { text: `Deleted the profile ${name}. No tool changed.` };
}

function applyProfile({ pi, registry }: Session, name: string, { choices, focus }: Profile): void {
  const notOnDemand = Object.keys(registry.choices.defaults)
    .filter(isOnDemandKey)
    .map((key) => [key, false] as const);
  const stored = Object.entries(choices).map(([key, { enabled }]) => [key, enabled] as const);
  registry.reset(pi, {
    name,
    choices: new Map([...notOnDemand, ...stored]),
    mode: focus && { mode: "allowlist", ...focus },
  });
}

export function useProfile(session: Session, name: string): Report {
  const profile = findProfile(session, name);
  if (!profile) return refuseUnknown(session, name);
  return runAndDescribe(session, () => applyProfile(session, name, profile), `The profile ${name} is in force.`);
}

/**
 * Follows `--toolset-profile`, and leaves the registry locked if that can't be done. A session that was reloaded or
 * switched to keeps its own choices, and so does one that is resumed with the profile that it had.
 */
export function startWithProfile(session: Session, name: string, isStart: boolean, ctx: ExtensionContext): void {
  const { pi, registry } = session;
  if (isSessionTaken(pi, ctx)) return;
  try {
    const hasChosen = isStart ? registry.choices.profile === name : registry.choices.entries.has(PROFILE_ENTRY);
    if (!hasChosen) {
      const profile = findProfile(session, name);
      if (!profile) throw new Error(`${nameUnknown(session, name)} ${formatProfiles(session)}`);
      if (isStart) applyProfile(session, name, profile);
    }
    registry.setLocked(false);
  } catch (error) {
    const outcome = ctx.hasUI ? LOCKED_TEXT : "Nothing was run.";
    tell(ctx, `--toolset-profile: ${messageOf(error)}\n${outcome}`, "error");
    if (!ctx.hasUI) {
      process.exitCode = 1;
      pi.on("input", () => (registry.state.isLocked ? { action: "handled" } : undefined));
    }
  }
  registry.sync(pi);
}
