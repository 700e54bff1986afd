const MIB = 1024 * 1024;

export const LIMITS = {
  fileBytes: 10 * MIB,
  project: { files: 200_000, bytes: 1024 * MIB },
  /** What is new since the last snapshot. */
  snapshot: { files: 10_000, bytes: 256 * MIB },
  /** The size of all projects' stores together. */
  storeBytes: 2048 * MIB,
  storeDays: 30,
  /** Nothing is recorded that would leave less of the disk free. */
  freeBytes: 256 * MIB,
  /** How long a call waits for a snapshot. */
  waitMs: 5000,
};
