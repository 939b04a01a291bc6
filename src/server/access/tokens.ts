import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify } from "jose";
import { isObject } from "../../record/fields.js";
import type { Caller } from "../../schema/context.js";
import type { JwtSettings } from "../../settings/access.js";
import type { Exchange } from "../exchange.js";
import { Refusal } from "../refusal.js";

const CLOCK_TOLERANCE_SECONDS = 30;

/** A dot leads into an object, as in `realm_access.roles`, or is part of a name, as in `https://example.com/roles`. */
function claimAt(claims: unknown, path: string): unknown {
  if (!isObject(claims)) return undefined;
  if (Object.hasOwn(claims, path)) return claims[path];
  return Object.keys(claims)
    .filter((name) => path.startsWith(`${name}.`))
    .map((name) => claimAt(claims[name], path.slice(name.length + 1)))
    .find((claim) => claim !== undefined);
}

/** The claim may be the value, a list that has it, or words with spaces between, as `scope` is. */
function grantsWriting(payload: JWTPayload, { writeClaim }: JwtSettings): boolean {
  if (!writeClaim) return false;
  const claim = claimAt(payload, writeClaim.name);
  if (Array.isArray(claim)) return claim.includes(writeClaim.value);
  const text = typeof claim === "string" || typeof claim === "boolean" ? String(claim) : "";
  return text === writeClaim.value || text.split(" ").includes(writeClaim.value);
}

/** Whether the token is at fault, and not the fetching of the issuer's keys. */
function isBadToken(error: unknown): error is errors.JOSEError {
  const fetchFaults = [errors.JOSEError.code, errors.JWKSTimeout.code, errors.JWKSInvalid.code];
  return error instanceof errors.JOSEError && !fetchFaults.includes(error.code);
}

/** Gives the token's caller, or the reason why it was not accepted. */
type TokenChecker = (
  token: string,
  exchange: Exchange,
) => Promise<(Caller & { validUntil: number }) | { fault: string }>;

export function createTokenChecker(settings: JwtSettings): TokenChecker {
  const keys = createRemoteJWKSet(new URL(settings.jwksUrl));
  const expected = {
    issuer: settings.issuer,
    audience: settings.audience,
    requiredClaims: ["sub", "exp"],
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  };
  return async (token, exchange) => {
    try {
      const { payload } = await jwtVerify(token, keys, expected);
      const validUntil = (Number(payload.exp) + CLOCK_TOLERANCE_SECONDS) * 1000;
      return { name: String(payload.sub), canWrite: grantsWriting(payload, settings), validUntil };
    } catch (error) {
      if (isBadToken(error)) return { fault: error.message };
      exchange.report(error);
      throw new Refusal(503, "JWKS_UNAVAILABLE", "The keys of the token's issuer cannot be fetched.");
    }
  };
}
