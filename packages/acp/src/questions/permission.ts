// An approval as the protocol's own permission request.
import type {
  PermissionOption,
  PermissionOptionKind,
  RequestPermissionRequest,
  ToolCall,
} from "@agentclientprotocol/sdk";
import { type ApprovalOption, type ApprovalPrompt, visibleText } from "@pi-consort/contracts/prompt";
import { shortLine } from "@pi-consort/session-model/text";
import { changesContent, textContent } from "../updates/tool-calls.ts";

const kindOf = ({ effect, remember }: ApprovalOption): PermissionOptionKind =>
  `${effect === "allow" ? "allow" : "reject"}_${remember ? "always" : "once"}`;

/** Some clients tell options apart by kind alone, so each kind gets the first option that needs no typing. */
export function listPermissionOptions({ options }: ApprovalPrompt): PermissionOption[] {
  const usable = options.filter(({ input }) => !input?.required || input.initial);
  return [...Map.groupBy(usable, kindOf)].flatMap(([kind, [option]]) => {
    if (!option) return [];
    const name = shortLine(visibleText([option.label, option.description].filter(Boolean).join(": ")), 200);
    return { optionId: option.value, name, kind };
  });
}

/** `call` is as the editor has it. A title may be all that a client shows, so it holds the whole of a command. */
export function describePermissionCall(
  { message, preview }: ApprovalPrompt,
  call: ToolCall,
  cwd: string,
): RequestPermissionRequest["toolCall"] {
  // The prompt's own changes are what the user decides about, so they take the place of the call's.
  const shown = call.content?.filter(({ type }) => type === "terminal" || (type === "diff" && !preview?.files)) ?? [];
  const text = visibleText(preview?.text ?? "");
  return {
    ...call,
    ...(preview?.format === "command" && { title: text }),
    status: "pending",
    content: [
      ...shown,
      ...(preview?.files ? changesContent(preview.files, cwd) : textContent(text)),
      ...textContent(visibleText(message ?? "")),
    ],
  };
}
