// Programs that mostly write or run code, and the few questions that they answer without doing so.

/**
 * Left out are those that a project's own files can send to other code even for this:
 * `cargo`, `go`, `mvn`, `pnpm`, `pytest`, `rustc` and `yarn`.
 */
const TELLS_VERSION = new Set(
  `awk bash bun cc clang cmake conda curl deno docker g++ gcc gdb java javac make node npm perl php pip pip3 psql
  python python2 python3 ruby sed sqlite3 tar tmux uv wget`.split(/\s+/),
);
const SHORT_VERSION =
  /^((node|npm|perl|php|ruby|nginx) -v|(python[\d.]*|pip3?|tmux) -V|javac? -version|openssl version)$/;

const NAME = String.raw`[\w@][\w@./*-]*`;
const PIP = String.raw`(list|show|freeze|check)( (${NAME}|-[fve]|--(files|verbose|format(=\w+)?)))*`;

/** The arguments that each may have, joined by spaces. */
const QUERIES = new Map(
  Object.entries({
    apt: `list( --installed| ${NAME})*`,
    conda: `(env list|info( --envs)?|list( -n)?( ${NAME})*)`,
    crontab: "-l",
    docker: String.raw`(ps|images)( -[aq]+)*|logs( --tail[ =]\d+)? ${NAME}`,
    dpkg: `-[lLsS]( /?${NAME})*`,
    env: "",
    hostname: "(-[sI])?",
    mount: "",
    npm: String.raw`(ls|list)( (${NAME}|-g|--(all|global|json|depth(=\d+)?)))*|(root|prefix)( -g)?`,
    "nvidia-smi": "(-L)?",
    pip: PIP,
    pip3: PIP,
    systemctl: `(status|is-active|is-enabled)( ${NAME}| --no-pager)*`,
    top: String.raw`-b ?-?n ?\d+`,
    ulimit: "-[a-z]",
  }).map(([name, shape]) => [name, new RegExp(`^(?:${shape})$`)]),
);

/** Whether a command asks only for a version, a list of packages or the like. */
export function isQuery(name: string, args: readonly string[]): boolean {
  // Once they are joined, such an argument would pass for several, or for none.
  if (args.some((arg) => !/^\S+$/.test(arg))) return false;
  const line = args.join(" ");
  if (line === "--version") return TELLS_VERSION.has(name.replace(/^(python3)\.\d+$/, "$1"));
  return SHORT_VERSION.test(`${name} ${line}`) || (QUERIES.get(name)?.test(line) ?? false);
}
