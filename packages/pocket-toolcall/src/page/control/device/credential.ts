import { Stored } from "../../stored.ts";

/** A refused credential is marked rather than removed, since another tab may be replacing it just then. */
export const credentials = new Stored<string>("credential");

export function readPairing(): "none" | "paired" | "revoked" {
  const credential = credentials.get("current");
  if (credential === undefined) return "none";
  return credential === credentials.get("refused") ? "revoked" : "paired";
}

function authorize(init: RequestInit, credential: string | undefined): RequestInit {
  const headers = new Headers(init.headers);
  if (credential) headers.set("Authorization", `Bearer ${credential}`);
  return { ...init, headers };
}

export const postJson = (body: object, signal?: AbortSignal): RequestInit => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
  signal,
});

export const refusesDevice = ({ headers }: Response): boolean => headers.get("WWW-Authenticate") === "Bearer";

export async function requestAsDevice(path: string, init: RequestInit = {}): Promise<Response> {
  const credential = credentials.get("current");
  const response = await fetch(path, authorize(init, credential));
  if (refusesDevice(response) && credential === credentials.get("current")) credentials.set("refused", credential);
  return response;
}

/** Trades a link's code for a credential. Gives the reason if Pi refuses, and rejects if Pi can't be reached. */
export async function pair(code: string, name: string, signal: AbortSignal): Promise<string | undefined> {
  const response = await fetch("/pair", authorize(postJson({ code, name }, signal), credentials.get("current")));
  if (response.status >= 500) throw new Error("Pi can't be reached.");
  if (!response.ok) return response.text();
  credentials.set("current", ((await response.json()) as { credential: string }).credential);
  return undefined;
}
