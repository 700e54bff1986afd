export const hooks = {
  // A git install copies a library's `files` with npm, and needs `src`. A tarball has `dist`, and needs nothing else.
  beforePacking: (manifest) => ({
    ...manifest,
    files: manifest.files.filter((file) => file !== "src"),
    scripts: undefined,
    devDependencies: undefined,
  }),
};
