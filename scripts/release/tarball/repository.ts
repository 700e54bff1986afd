// Where the source is. No manifest in the checkout says so, since a fork's address differs and npm demands the true one.
import GitHost from "hosted-git-info";
import { tryGit } from "../programs.ts";

export interface Repository {
  host: GitHost;
  /** As a manifest has it. */
  url: string;
  commit: string;
}

/** Takes a remote in any of git's forms. What it returns has no user name or password. */
export function parseRepository(remote: string, commit: string): Repository | undefined {
  const parsed = GitHost.fromUrl(remote);
  // The library reads a local path such as `mirror/consort` as short for a repository on GitHub.
  if (!parsed || parsed.default === "shortcut") return undefined;
  const url = `git+https://${parsed.domain}/${parsed.user}/${parsed.project}.git`;
  const host = GitHost.fromUrl(url);
  return host && { host, url, commit };
}

/** The repository that the workflow runs in, or else the remote `origin`. */
export function findRepository(): Repository | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: path } = process.env;
  const remote = server && path ? `${server}/${path}` : tryGit("remote", "get-url", "origin")?.trim();
  const commit = tryGit("rev-parse", "HEAD")?.trim();
  return remote && commit ? parseRepository(remote, commit) : undefined;
}
