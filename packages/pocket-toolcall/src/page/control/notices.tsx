import { plainText } from "@pi-consort/session-model/text";
import type { ComponentChildren } from "preact";
import type { ControlState } from "../../protocol/control.ts";
import { Stored, useStored } from "./device/stored.ts";
import { IconButton } from "./icon-button.tsx";
import { type Notice, usePi } from "./pi-context.ts";

const MAX_REMEMBERED = 30;

const dismissed = new Stored<string[]>("dismissed");

function NoticeRow({ text, level, onDismiss }: Notice & { onDismiss: () => void }): ComponentChildren {
  return (
    <div class="notice" data-level={level}>
      <p tabIndex={0}>{plainText(text)}</p>
      <IconButton icon="close" label="Dismiss notice" onClick={onDismiss} />
    </div>
  );
}

/** What commands have answered, and how this page's last action went. */
export function Notices({ reports }: Pick<ControlState, "reports">): ComponentChildren {
  const { notice, showNotice } = usePi();
  useStored(dismissed);
  const ids = dismissed.get("reports") ?? [];
  const dismiss = (id: string): void => dismissed.set("reports", [...ids, id].slice(-MAX_REMEMBERED));
  return (
    <div class="notices" aria-live="polite">
      {notice && <NoticeRow {...notice} onDismiss={() => showNotice(undefined)} />}
      {reports
        .filter(({ id }) => !ids.includes(id))
        .reverse()
        .map((report) => (
          <NoticeRow key={report.id} {...report} onDismiss={() => dismiss(report.id)} />
        ))}
    </div>
  );
}
