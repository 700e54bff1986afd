const HARMLESS_NAMES = [
  // Programs take their orders from names in capitals, such as `PATH` or `GIT_PAGER`. These few are the exceptions.
  String.raw`(?!p?npm_|yarn_|\w+_proxy$)[a-z_][a-z\d_]*`,
  "LANG|LC_[A-Z]+|TZ|NO_COLOR|FORCE_COLOR|COLUMNS|CI|IFS",
  // What people call a variable of their own.
  "FILES?|DIR|COUNT",
];

/** The variables that change nothing of what a reading command runs or writes. */
export const HARMLESS_VARIABLE = new RegExp(`^(?:${HARMLESS_NAMES.join("|")})$`);

/** Whether a word such as `LC_ALL=C` sets a harmless variable. */
export const setsHarmlessVariable = (word: string): boolean => HARMLESS_VARIABLE.test(/^(\w+)=/.exec(word)?.[1] ?? "");
