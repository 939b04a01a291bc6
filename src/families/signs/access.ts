import type { SignsByTag } from "../signs.js";

/** Who may do what, and whether data is what it claims to be. */
export const ACCESS: SignsByTag = {
  authentication: {
    "missing-credentials": {
      sure: `missing|no ... api|access|secret key, credentials|password|apikey|api_key ... required|missing,
        api key ... required|missing, credentials|password ... not found|set|provided,
        api key ... not found|set|provided|configured, missing|no ... access|auth|bearer|api token,
        must provide|specify ... credentials|password,
        missing|no ... credentials|password|apikey|api_key & !allowed`,
      likely: "token is required|missing, @failed find|load|get ... credentials",
    },
    "invalid-credentials": {
      sure: `@invalid ... credentials|password, @invalid api key, password ... incorrect|invalid|wrong,
        @invalid access|auth|bearer|refresh|api token`,
      likely: "@invalid jwt, password ... not match",
      hints: "@invalid token",
    },
    "authentication-required": {
      sure: `authentication|login ... required, not logged|signed in, not authenticated,
        requires authentication|login, unauthenticated, missing authorization, must be logged|signed in,
        must be authenticated`,
      likely: "unauthorized & !unauthorized access, please log|login|sign",
      statuses: [401],
    },
    "authentication-failed": {
      sure: "authentication|auth|login ... failed|failure, @failed authenticate|login",
      likely: "authentication|auth error, @failed log|sign in",
    },
    "token-expired": {
      sure: "token|jwt|session|credentials ... expired, expired ... token|jwt|session|credentials|signature",
      hints: "expired",
    },
    "permission-denied": {
      sure: `permission|access ... denied, insufficient permissions|privileges|scope, not have ... permission|access,
        not authorized, no permission`,
      likely:
        ". forbidden ., forbidden|permission|authorization error, you ... not allowed|permitted, eperm, requires root|admin",
      hints: "permission|privileges, not permitted",
      statuses: [403],
    },
  },
  security: {
    "signature-verification-failed": {
      sure: `signature verification|validation|mismatch, @failed verify ... signature, signature ... not match|valid|verify,
        signature is invalid`,
      likely: "@invalid signature, @invalid hmac|mac .",
    },
    "checksum-mismatch": {
      sure: `checksum|hash|digest|crc|crc32|sha256|md5 ... mismatch, checksum|hash|digest|crc|sha256|md5 ... not match,
        @invalid|mismatched checksum|crc, checksum|integrity ... failed`,
      hints: "checksum|crc, corrupt",
    },
    "decryption-failed": {
      sure: "decryption failed|error, bad padding|decrypt, @failed decrypt",
      likely: ". decrypting",
      hints: "ciphertext",
    },
    "invalid-certificate": {
      sure: `@invalid|untrusted|expired ... certificate|cert,
        certificate|cert ... expired|invalid|revoked|untrusted,
        @failed|. parse|verify|validate|decode ... certificate|cert,
        certificate verify|verification|validation, self signed certificate,
        certificate ... not valid|trusted|match`,
      likely: "@failed load ... certificate|cert",
      hints: "certificate|x509|pem",
    },
    "path-traversal-blocked": {
      sure: `path|directory traversal, path|file|entry|symlink|_path ... escapes|outside ... directory|root|destination|workspace,
        zip slip`,
      likely: "unsafe path",
    },
  },
};
