// Asking the server. docs/reference/http.md lists the main routes.

import { capital } from "./words";

export type Query = Record<string, string | number | undefined>;

/** The key stays in the address, so each tab keeps its own seat and a reload loses nothing. */
export const key = new URLSearchParams(location.hash.slice(1)).get("key") ?? "";

const headers: HeadersInit = key ? { Authorization: `Bearer ${key}` } : {};

export let requestsMade = 0;

/** Vedette did not answer, so whether it heard is not known. */
export class NoAnswer extends Error {
  constructor() {
    super("Vedette does not answer; check that it is running, and that you are on its Wi-Fi.");
  }
}

/** Vedette said no. Its whole reply may tell more. */
export class Refusal extends Error {
  constructor(readonly reply: { error: string }) {
    super(plainSentence(reply.error));
  }
}

export function url(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString()}`;
}

/** Line numbers in what the page itself wrote would mean nothing to a player. */
function plainSentence(error: string): string {
  const sentence = error.replace(/^The (game|command|file), line \d+: /, "");
  return sentence === error ? error : capital(sentence);
}

/** Throws the server's sentence if it refuses. */
export async function fetchBlob(address: string, body?: BodyInit, patienceS = 60): Promise<Blob> {
  requestsMade++;
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patienceS * 1000);
  let response: Response;
  let blob: Blob;
  try {
    response = await fetch(address, {
      method: body === undefined ? "GET" : "POST",
      body,
      headers,
      signal: abort.signal,
    });
    blob = await response.blob();
  } catch {
    throw new NoAnswer();
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return blob;
  if (!blob.type.includes("json")) throw new NoAnswer();
  throw new Refusal(JSON.parse(await blob.text()) as { error: string });
}

/** Asks again while there is no answer, for some seconds. It is only for what may safely be asked twice. */
export async function insist<Reply>(request: () => Promise<Reply>): Promise<Reply> {
  const end = Date.now() + 30_000;
  for (let tries = 6; ; tries--) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof NoAnswer) || tries === 1 || Date.now() > end) throw error;
      await pause(0.4);
    }
  }
}

export async function getOnce<Reply>(path: string, query: Query, patienceS?: number): Promise<Reply> {
  return JSON.parse(await (await fetchBlob(url(path, query), undefined, patienceS)).text()) as Reply;
}

export function get<Reply>(path: string, query: Query = {}, patienceS?: number): Promise<Reply> {
  return insist(() => getOnce<Reply>(path, query, patienceS));
}

/** Sends a file or a text as it is, and anything else as JSON. */
export async function post<Reply>(
  path: string,
  body: object | string,
  query: Query = {},
  patienceS = 300,
): Promise<Reply> {
  const bytes = body instanceof Blob || typeof body === "string" ? body : JSON.stringify(body);
  return JSON.parse(await (await fetchBlob(url(path, query), bytes, patienceS)).text()) as Reply;
}

/** For a page that may be closing: it is sent all the same, and nobody waits for the answer. */
export function postLastWord(path: string, body: object): void {
  fetch(path, { method: "POST", body: JSON.stringify(body), headers, keepalive: true }).catch(
    () => undefined,
  );
}

export async function download(name: string, path: string, query: Query = {}): Promise<void> {
  saveAs(name, await insist(() => fetchBlob(url(path, query), undefined, 600)));
}

export function saveAs(name: string, contents: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function pause(seconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}

export function randomNumber(): number {
  return (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) >>> 2;
}

export function newId(): string {
  return `page-${randomNumber().toString(36)}${randomNumber().toString(36)}`;
}
