// API keys, and the browser sessions that stand for them.
import { createHmac, hash, timingSafeEqual } from "node:crypto";
import type { ApiKey } from "../../settings/access.js";

export const SESSION_SECONDS = 12 * 60 * 60;

/** Digests have one length, so comparing them gives away neither a secret's length nor its start. */
function digest(text: string): Buffer {
  return hash("sha256", text, "buffer");
}

export function createKeyFinder(keys: ApiKey[]): (secret: string) => ApiKey | undefined {
  const known = keys.map((key) => ({ key, expected: digest(key.secret) }));
  return (secret) => {
    const given = digest(secret);
    return known.filter(({ expected }) => timingSafeEqual(expected, given))[0]?.key;
  };
}

function sessionUntil(expiry: number, key: ApiKey): string {
  return `${expiry}.${createHmac("sha256", key.secret).update(`session until ${expiry}`).digest("base64url")}`;
}

/** Signed with the key, which it does not hold: every server accepts it, until that key is withdrawn. */
export function startSession(key: ApiKey): string {
  return sessionUntil(Date.now() + SESSION_SECONDS * 1000, key);
}

export function findSession(
  keys: ApiKey[],
  session: string,
): { caller: ApiKey; validUntil: number } | undefined {
  const validUntil = Number.parseInt(session, 10);
  if (!(validUntil > Date.now())) return undefined;
  const given = digest(session);
  const [key] = keys.filter((key) => timingSafeEqual(digest(sessionUntil(validUntil, key)), given));
  return key && { caller: key, validUntil };
}
