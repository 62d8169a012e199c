/** The addresses of shops and of the server, and the permissions they need. */

import { Failure } from "./failure";

export const DEFAULT_SERVER = "http://127.0.0.1:8420";

export function webAddress(link: unknown): URL | undefined {
  const url = typeof link === "string" ? URL.parse(link) : null;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url : undefined;
}

/** A shop is a host name, less its "www.". Other subdomains are other shops. */
export function shopOf(link: unknown): string | undefined {
  return webAddress(link)?.hostname.replace(/^www\./, "");
}

export function isLoopback(host: string): boolean {
  return /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(host);
}

export function shopPatterns(shop: string): string[] {
  // The manifest already holds these, so that the demo needs no prompt.
  if (isLoopback(shop)) return [`http://${shop}/*`];
  const isNumeric = /^[\d.]+$|^\[/.test(shop);
  return isNumeric ? [`*://${shop}/*`] : [`*://${shop}/*`, `*://www.${shop}/*`];
}

export function serverPattern(server: string): string {
  const { protocol, hostname } = new URL(server);
  return `${protocol}//${hostname}/*`;
}

/** The server's address, from what a person typed. It may have a path, as behind a proxy. */
export function serverAddress(typed: string): string {
  const text = typed.trim();
  const hasScheme = text.includes("://");
  const url = webAddress(hasScheme ? text : `http://${text}`);
  if (!url || url.username || /[^\w.:[\]-]/.test(url.hostname)) {
    throw new Failure("down", `“${text}” is not a server's address. It looks like ${DEFAULT_SERVER}.`);
  }
  if (url.protocol === "http:" && !isLoopback(url.hostname)) {
    if (!hasScheme) return serverAddress(`https://${text}`);
    throw new Failure(
      "insecure",
      `Plain HTTP to ${url.hostname} would let others on the network read what you shop for. ` +
        "Put the server behind HTTPS, or reach it through an SSH tunnel at 127.0.0.1.",
    );
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}
