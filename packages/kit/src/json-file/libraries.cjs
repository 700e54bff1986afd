// A save is synchronous and rare. Only require() can load these for it without every start of Pi paying for them.
/* global require, exports */
/* eslint-disable @typescript-eslint/no-require-imports */
exports.loadLockfile = () => require("proper-lockfile");
exports.loadWriteFileAtomic = () => require("write-file-atomic");
