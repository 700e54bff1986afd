import type * as lockfile from "proper-lockfile";
import type writeFileAtomic from "write-file-atomic";

export function loadLockfile(): typeof lockfile;
export function loadWriteFileAtomic(): typeof writeFileAtomic;
