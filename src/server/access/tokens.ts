import { createRemoteJWKSet, errors, jwtVerify } from "jose";
import type { Caller } from "../../schema/context.js";
import type { JwtSettings } from "../../settings/access.js";
import type { Exchange } from "../exchange.js";
import { Refusal } from "../refusal.js";
import { rightsOf } from "./claims.js";

const CLOCK_TOLERANCE_SECONDS = 30;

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
      return { name: String(payload.sub), ...rightsOf(payload, settings), validUntil };
    } catch (error) {
      if (isBadToken(error)) return { fault: error.message };
      exchange.report(error);
      throw new Refusal(503, "JWKS_UNAVAILABLE", "The keys of the token's issuer cannot be fetched.");
    }
  };
}
